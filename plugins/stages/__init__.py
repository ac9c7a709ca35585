"""The built-in stages of the stance cascade, one module each."""
