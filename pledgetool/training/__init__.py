"""Training, distilling and exporting models. Most modules here need the `train` extra."""
