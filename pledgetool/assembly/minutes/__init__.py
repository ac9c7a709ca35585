"""Reads minutes into sessions."""
