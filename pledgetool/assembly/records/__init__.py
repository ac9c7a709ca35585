"""What readers give and `stance` takes, and how names, numbers and dates are written."""
