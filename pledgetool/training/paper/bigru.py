"""The paper's network: a biGRU over token states, with earlier predictions as context."""

import torch
from torch import Tensor, nn

from pledgetool.inference.neighbours import NO_NEIGHBOUR, REACH
from pledgetool.training.examples import LEVELS
from pledgetool.training.heads import HEADS
from pledgetool.training.paper.design import Design

DROPOUT = 0.3


class BiGRU(nn.Module):
    """From token states and the context's distributions to the outputs that a head reads."""

    def __init__(self, width: int, design: Design) -> None:
        super().__init__()
        self.design = design
        self.head = HEADS[design.head](design.alpha)
        # Two one-way GRUs over padded batches are faster on a CPU than one over packed batches.
        self.forwards = nn.GRU(width, design.hidden)
        self.backwards = nn.GRU(width, design.hidden)
        self.dropout = nn.Dropout(DROPOUT)
        self.output = nn.Linear(2 * design.hidden + design.context * LEVELS, self.head.size)
        # The auxiliary model of cross-view training shares the biGRU. Its context is all zeros.
        self.auxiliary = nn.Linear(2 * design.hidden, self.head.size)

    def encode(self, states: Tensor, lengths: Tensor) -> Tensor:
        """The last state of each direction. `states` is by token and sentence."""
        tokens, sentences, _ = states.shape
        if not torch.is_autocast_enabled(states.device.type):
            states = states.float()
        if self.training:
            # One mask serves all of a sentence's tokens, as a mask for each is slow to draw.
            states = states * self.dropout(torch.ones_like(states[0]))
        columns = torch.arange(sentences, device=states.device)
        mirrored = (lengths - 1 - torch.arange(tokens, device=states.device)[:, None]).clamp(min=0)
        reversed_states = torch.embedding(states.flatten(0, 1), mirrored * sentences + columns)
        passes = self.forwards(states)[0], self.backwards(reversed_states)[0]
        vectors: Tensor = self.dropout(torch.cat([one[lengths - 1, columns] for one in passes], -1))
        return vectors

    def read(self, vectors: Tensor, context: Tensor) -> Tensor:
        """The outputs for encoded sentences."""
        outputs: Tensor = self.output(torch.cat([vectors, context], -1))
        return outputs.float()


def previous_distributions(distributions: Tensor, neighbours: Tensor, count: int) -> Tensor:
    """For each sentence, the distributions of the `count` before it, or zeros where it has none."""
    previous = neighbours[:, REACH - count : REACH]
    return (distributions[previous] * (previous != NO_NEIGHBOUR)[..., None]).flatten(1)
