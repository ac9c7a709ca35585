"""Any file of tables, as grids of text and the lines around them. Knows nothing of votes."""

from pledgetool.assembly.tables.grids.grid import Grid, Merged, Part, same_cell, texts_of
from pledgetool.assembly.tables.grids.read import read_grids

__all__ = ["Grid", "Merged", "Part", "read_grids", "same_cell", "texts_of"]
