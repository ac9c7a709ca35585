"""What both wings stand on: errors, plugins, files, results and workers."""
