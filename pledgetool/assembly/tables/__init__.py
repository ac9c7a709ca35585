"""Reads votes tables and rosters."""
