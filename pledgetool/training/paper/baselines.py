"""The paper's baselines. Each gives a score for every test sentence."""

import random
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from pledgetool.training.examples import Example, levels_of
from pledgetool.training.heads import L2Regression
from pledgetool.training.loop import Schedule, device, fit
from pledgetool.training.metrics import mmae
from pledgetool.training.splits import Split

_WORD = re.compile(r"\w+|[$£%]")
_HIDDEN = 64
_BATCH = 64
_EPOCHS = 8


def majority(split: Split) -> np.ndarray:
    """The commonest level in training."""
    return np.full(len(split.test), np.bincount(levels_of(split.train)).argmax(), dtype=float)


def length(examples: Sequence[Example]) -> np.ndarray:
    """The number of words."""
    return np.array([len(example.text.split()) for example in examples], dtype=float)


class BagOfWords(nn.Module):
    """A feed-forward network on the counts of the words that occur twice or more in training."""

    def __init__(self, train: Sequence[Example]) -> None:
        super().__init__()
        counts = Counter(word for example in train for word in _words(example))
        repeated = (word for word, count in counts.items() if count > 1)
        self.vocabulary = {word: row for row, word in enumerate(repeated)}
        # Summing the words' rows is a linear layer on their counts.
        self.words = nn.EmbeddingBag(len(self.vocabulary), _HIDDEN, mode="sum")
        nn.init.normal_(self.words.weight, std=0.01)
        self.output = nn.Sequential(nn.ReLU(), nn.Dropout(0.5), nn.Linear(_HIDDEN, 1))

    def forward(self, examples: Sequence[Example]) -> Tensor:
        known = self.vocabulary
        bags = [[known[word] for word in _words(one) if word in known] for one in examples]
        rows = torch.tensor([row for bag in bags for row in bag], dtype=torch.long)
        starts = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
        outputs: Tensor = self.output(self.words(rows.to(device()), starts.to(device())))
        return outputs.cpu()


def bag_of_words(split: Split, seed: int) -> np.ndarray:
    """The scores of a `BagOfWords` fitted by squared error."""
    torch.manual_seed(seed)
    network, head = BagOfWords(split.train), L2Regression()

    def batches(shuffler: random.Random) -> list[list[Example]]:
        shuffled = shuffler.sample(split.train, len(split.train))
        return [shuffled[start : start + _BATCH] for start in range(0, len(shuffled), _BATCH)]

    def loss(batch: list[Example]) -> Tensor:
        return head.loss(network(batch), torch.from_numpy(levels_of(batch)))

    def scores(examples: Sequence[Example]) -> np.ndarray:
        return head.score(network(examples)).detach().numpy()

    def validate() -> float:
        return mmae(levels_of(split.validation), scores(split.validation))

    schedule = Schedule(_EPOCHS, 3e-3, mixed_precision=False, seed=seed)
    fit(network, batches, loss, schedule, validate=validate)
    return scores(split.test)


def _words(example: Example) -> list[str]:
    return _WORD.findall(example.text.casefold())
