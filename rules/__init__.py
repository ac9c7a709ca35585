"""The shipped rule packs, installed as `pledgetool_rules`."""
