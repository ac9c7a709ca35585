"""What politicians promise: sentences, scores, themes and positions."""
