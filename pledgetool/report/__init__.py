"""One self-contained HTML page on manifestos or on an assembly's votes."""
