"""The list of a manifesto's testable pledges, and what changed between two lists."""
