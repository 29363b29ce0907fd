"""The one function of scikit-image that reading uses."""
