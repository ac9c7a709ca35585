"""Tools for the author of a rule pack: the logic behind `pledgetool rules`."""
