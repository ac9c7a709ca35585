"""Sentences with the frozen states of their tokens, which are computed once and kept."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pledgetool.inference.neighbours import neighbour_table
from pledgetool.inference.words import with_lead_in
from pledgetool.training.cache import StepCache, Tensors
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example, fingerprint, places_of
from pledgetool.training.loop import Progress, autocast, device

Rows = NDArray[np.int64]
_ENCODING_BATCH = 64


class Embedded:
    """Examples in document order. A model's data is a choice of their rows."""

    def __init__(self, examples: Sequence[Example], embeddings: str, cache: StepCache) -> None:
        self.examples, self.embeddings, self.cache = examples, embeddings, cache
        self.texts = [with_lead_in(example.text, example.lead_in) for example in examples]
        self.key = fingerprint(embeddings, list(examples))

    def rows_of(self, part: Sequence[Example]) -> Rows:
        """The rows that hold these examples."""
        wanted = set(part)
        return np.flatnonzero([example in wanted for example in self.examples])

    @cached_property
    def neighbours(self) -> Tensor:
        """The table of each sentence's neighbours."""
        return torch.from_numpy(neighbour_table(places_of(self.examples)))

    @property
    def width(self) -> int:
        """The size of a token's state."""
        return self._tokens["states"].shape[1]

    @property
    def lengths(self) -> Rows:
        """The number of tokens in each sentence."""
        return self._tokens["lengths"].numpy()

    def batch(self, rows: Rows) -> tuple[Tensor, Tensor]:
        """States by token and sentence, and lengths. Padding repeats a sentence's last token."""
        starts, lengths = self._tokens["starts"][rows], self._tokens["lengths"][rows]
        places = starts + torch.arange(int(lengths.max()))[:, None].minimum(lengths - 1)
        states = torch.embedding(self._tokens["states"], places)
        return states.to(device()), lengths.to(device())

    @cached_property
    def _tokens(self) -> Tensors:
        name = f"{self.embeddings}: reading {len(self.texts):,} sentences"
        key = f"tokens-{fingerprint(self.embeddings, self.texts)}"
        return self.cache.tensors(name, key, self._embed)

    @torch.no_grad()
    def _embed(self, progress: Progress | None) -> Tensors:
        encoder = TransformerEncoder(self.embeddings).to(device()).eval()
        sentences = encoder.tokenize(self.texts)
        lengths = torch.tensor([len(sentence) for sentence in sentences])
        starts = lengths.cumsum(0) - lengths
        states = torch.empty(int(lengths.sum()), encoder.width, dtype=torch.bfloat16)
        batches = lengths.argsort(stable=True).split(_ENCODING_BATCH)
        with autocast():
            for done, rows in enumerate(batches):
                ids = {"input_ids": [sentences[row] for row in rows]}
                padded = encoder.tokenizer.pad(ids, padding_side="right", return_tensors="pt")
                real = padded["attention_mask"].bool()
                places = starts[rows, None] + torch.arange(real.shape[1])
                output = encoder.transformer(**padded.to(device())).last_hidden_state
                states[places[real]] = output.cpu()[real].bfloat16()
                if progress:
                    progress(done / len(batches))
        return {"states": states, "starts": starts, "lengths": lengths}
