"""Each pledge beside the votes that followed it."""
