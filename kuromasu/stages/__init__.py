"""What each stage saw. `pictures` draws it, also for the report, and `values` has what `kuromasu.debug` returns."""
