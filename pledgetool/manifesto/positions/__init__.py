"""From themes and specificity to left-right positions and issue salience."""
