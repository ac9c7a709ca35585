"""The command line: one module a command, over the Python API."""
