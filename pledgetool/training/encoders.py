"""Pretrained transformers, loaded by name, that turn sentences into vectors."""

from collections.abc import Sequence

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from torch import Tensor, nn

from pledgetool.core.errors import ModelError
from pledgetool.inference.words import MAX_TOKENS
from pledgetool.training.examples import fingerprint
from pledgetool.training.loop import Progress, autocast, device

# Architectures that take a mask of their caller's making, and the number of their first position.
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2, "modernbert": 0}
# Drawing dropout masks would take a third of a step on a CPU; the head has dropout instead.
_DROPOUTS = ("hidden_dropout_prob", "attention_probs_dropout_prob")
_MASKED = -1e4
_NARROWEST_ROW = 64
_ENCODING_BATCH = 48


class TransformerEncoder(nn.Module):
    """The mean of a transformer's last layer. `layers` keeps only that many, from the bottom."""

    def __init__(self, name: str, layers: int | None = None) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name)
            config.update({key: 0.0 for key in _DROPOUTS if hasattr(config, key)})
            if layers is not None:
                config.num_hidden_layers = min(layers, config.num_hidden_layers)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            # On a CPU, the fused attention kernel's backward pass is the slower one.
            self.transformer = transformers.AutoModel.from_pretrained(
                name, config=config, dtype=torch.float32, attn_implementation="eager"
            )
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise ModelError(f"{name}: cannot be loaded as a transformer: {cause}") from error
        self.name, self.width = name, int(config.hidden_size)
        #: Names the weights as they now stand. Whatever changes them changes it.
        self.key = fingerprint(f"{name}:{layers or 'frozen'}")

    def freeze_lower(self, share: float) -> None:
        """Leave the embeddings and the lowest `share` of the layers as they were pretrained."""
        depth = self.transformer.config.num_hidden_layers
        for name, parameter in self.transformer.named_parameters():
            layer = next((int(part) for part in name.split(".") if part.isdigit()), -1)
            parameter.requires_grad = layer >= round(share * depth)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Token ids. Training reads a sentence's first `MAX_TOKENS`; scoring reads them all."""
        encoded = self.tokenizer(list(texts), truncation=True, max_length=MAX_TOKENS)
        return list(encoded["input_ids"])

    def forward(self, sentences: Sequence[Sequence[int]]) -> Tensor:
        first_position = _FIRST_POSITION.get(self.transformer.config.model_type)
        ids, owners, positions = _lay_out(
            sentences, self.tokenizer.pad_token_id, share_rows=first_position is not None
        )
        if first_position is None:
            states = self.transformer(input_ids=ids, attention_mask=owners >= 0)
        else:
            strangers = owners[:, None, :, None] != owners[:, None, None, :]
            states = self.transformer(
                input_ids=ids,
                attention_mask=strangers * _MASKED,
                position_ids=positions + first_position,
                token_type_ids=torch.zeros_like(ids),
            )
        real = owners >= 0
        sums = torch.zeros(len(sentences), self.width, device=ids.device)
        sums = sums.index_add(0, owners[real], states.last_hidden_state[real].float())
        return sums / owners[real].bincount()[:, None]

    @torch.no_grad()
    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> NDArray[np.float16]:
        """A vector for each text, without training."""
        self.to(device()).eval()
        sentences = self.tokenize(texts)
        order = np.argsort([len(sentence) for sentence in sentences], kind="stable")
        vectors = np.empty((len(texts), self.width), dtype=np.float16)
        with autocast():
            for start in range(0, len(order), _ENCODING_BATCH):
                rows = order[start : start + _ENCODING_BATCH]
                vectors[rows] = self([sentences[row] for row in rows]).cpu().numpy()
                if progress:
                    progress(start / len(order))
        return vectors


def _lay_out(
    sentences: Sequence[Sequence[int]], padding: int, share_rows: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """Token ids in rows, with the sentence that owns each (-1 for padding) and its place in it.

    A training batch holds neighbours, whose lengths differ, so a row for each would be half
    padding. Where rows may be shared, each sentence goes in the first that has room.
    """
    lengths = [len(sentence) for sentence in sentences]
    width = max(lengths)
    share_rows = share_rows and sum(lengths) < 0.9 * width * len(lengths)
    if share_rows:
        width = max(width, _NARROWEST_ROW)
    ids = np.full((len(sentences), width), padding)
    owners, positions = np.full_like(ids, -1), np.zeros_like(ids)
    used = np.zeros(len(sentences), dtype=int)
    for owner in np.argsort(lengths, kind="stable")[::-1]:
        length = lengths[owner]
        row = np.argmax(used + length <= width) if share_rows else owner
        span = row, slice(used[row], used[row] + length)
        ids[span], owners[span], positions[span] = sentences[owner], owner, np.arange(length)
        used[row] += length
    ids_, owners_, positions_ = (
        torch.from_numpy(table[used > 0]).to(device()) for table in (ids, owners, positions)
    )
    return ids_, owners_, positions_
