"""What the labellers of each document did that its wording does not explain."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from pledgetool.training.examples import LEVELS

# Before training: the log-odds that a label was considered, a 1 regardless, or any level.
_START = (0.0, -2.0, -3.0)


class Habits(nn.Module):
    """Turns a careful reading of a sentence into the label that its document would give it.

    In some documents most plain promises are labelled 1. Left to the encoder, that is learned as a
    fact about their wording, and so about their party. Each document has an offset on the outputs
    and, where those are the levels' logits, a share of labels that ignore the sentence.
    """

    def __init__(self, documents: Sequence[str], size: int) -> None:
        super().__init__()
        self.rows = {name: row for row, name in enumerate(documents)}
        self.offsets = nn.Parameter(torch.zeros(len(documents), size))
        self.care = nn.Parameter(torch.tensor(_START).repeat(len(documents), 1))

    def forward(self, outputs: Tensor, doc_ids: Sequence[str]) -> Tensor:
        rows = [self.rows.get(doc_id, -1) for doc_id in doc_ids]
        outputs = outputs + _or_mean(self.offsets)[rows]
        if outputs.shape[-1] != LEVELS:
            return outputs
        considered, ones, anything = _or_mean(self.care.softmax(-1))[rows].split(1, dim=-1)
        first = torch.arange(LEVELS, device=outputs.device) == 0
        return torch.log(considered * outputs.softmax(-1) + ones * first + anything / LEVELS)


def _or_mean(table: Tensor) -> Tensor:
    """Adds a last row for any other document, whose labellers could be like any of these."""
    return torch.cat([table, table.detach().mean(0, keepdim=True)])
