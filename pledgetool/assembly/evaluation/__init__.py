"""Measures stances against a votes table."""
