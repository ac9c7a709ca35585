"""The built-in plugins, installed as `pledgetool_plugins`."""
