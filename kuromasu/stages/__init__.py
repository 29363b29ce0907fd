"""What each stage saw: as `pictures`, which the report shows too, and as the `values` that `kuromasu.debug` returns."""
