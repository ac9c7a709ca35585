"""A sentence encoder under a small head that mixes each sentence with its neighbours."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from pledgetool.inference.neighbours import NO_NEIGHBOUR, OFFSETS, REACH, neighbour_table
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example, places_of
from pledgetool.training.habits import Habits
from pledgetool.training.loop import device
from pledgetool.training.tasks import MEANING

_PREDICTION_BATCH = 4096
_NEIGHBOUR_WIDTH = 128
_HIDDEN_WIDTH = 384
_NEARNESS = 0.75 ** np.abs(OFFSETS)
#: The head's views of a sentence's surroundings, as weights on the neighbours: the sentence
#: before, the sentence after, all before and all after.
VIEWS = np.array(
    [OFFSETS == -1, OFFSETS == 1, _NEARNESS * (OFFSETS < 0), _NEARNESS * (OFFSETS > 0)],
    dtype=np.float32,
)
#: Keeps an empty view from dividing by zero.
EMPTY_VIEW = 1e-6


class ContextHead(nn.Module):
    """From sentence vectors and a neighbour table to the outputs of each task."""

    views: Tensor

    def __init__(self, width: int, sizes: Mapping[str, int], dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(dropout)
        self.as_neighbour = nn.Linear(width, _NEIGHBOUR_WIDTH)
        self.mix = nn.Linear(width + len(VIEWS) * _NEIGHBOUR_WIDTH, _HIDDEN_WIDTH)
        self.outputs = nn.ModuleDict(
            {
                task: nn.Linear(width if task == MEANING else width + _HIDDEN_WIDTH, size)
                for task, size in sizes.items()
            }
        )
        self.register_buffer("views", torch.from_numpy(VIEWS), persistent=False)

    def forward(self, vectors: Tensor, neighbours: Tensor) -> dict[str, Tensor]:
        alone = self.norm(vectors)
        own = self.dropout(alone)
        weights = self.views * (neighbours != NO_NEIGHBOUR)[:, None, :]
        weights = weights / (weights.sum(-1, keepdim=True) + EMPTY_VIEW)
        around = (weights @ self.as_neighbour(own)[neighbours]).flatten(1)
        hidden = self.dropout(self.mix(torch.cat([own, around], -1)).relu())
        features = torch.cat([own, hidden], -1)
        return {
            task: layer(alone if task == MEANING else features).float()
            for task, layer in self.outputs.items()
        }


class Network(nn.Module):
    """An encoder and its head. With no encoder, the head is given frozen vectors.

    With `documents`, the first task's outputs pass through their labellers' `Habits`.
    """

    def __init__(
        self,
        encoder: TransformerEncoder | None,
        width: int,
        sizes: Mapping[str, int],
        *,
        dropout: float = 0.1,
        documents: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = ContextHead(width, sizes, dropout)
        self.task = next(iter(sizes))
        self.habits = Habits(documents, sizes[self.task]) if documents else None

    def forward(
        self, vectors: Tensor, neighbours: NDArray[np.int64], doc_ids: Sequence[str] | None
    ) -> dict[str, Tensor]:
        outputs: dict[str, Tensor] = self.head(vectors, torch.from_numpy(neighbours).to(device()))
        if self.habits and doc_ids:
            outputs[self.task] = self.habits(outputs[self.task], doc_ids)
        return outputs

    @torch.no_grad()
    def predict(
        self, vectors: NDArray[np.float16], examples: Sequence[Example], habits: bool = True
    ) -> dict[str, Tensor]:
        """Each task's outputs for the examples, whose vectors are given."""
        self.to(device()).eval()
        places, parts = places_of(examples), []
        for start in range(0, len(examples), _PREDICTION_BATCH):
            before = min(start, REACH)
            rows = slice(start - before, start + _PREDICTION_BATCH + REACH)
            outputs = self(
                torch.from_numpy(vectors[rows]).float().to(device()),
                neighbour_table(places[rows]),
                [example.doc_id for example in examples[rows]] if habits else None,
            )
            parts.append({k: v[before:][:_PREDICTION_BATCH].cpu() for k, v in outputs.items()})
        return {task: torch.cat([part[task] for part in parts]) for task in parts[0]}
