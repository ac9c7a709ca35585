"""Makes a pretrained encoder smaller or faster."""

import json
from collections.abc import Callable, Sequence

import torch
import transformers
from tokenizers import Tokenizer
from torch import nn

from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import fingerprint
from pledgetool.training.export import activations

_WORD_START = "▁"


def keep_pieces(encoder: TransformerEncoder, wanted: Callable[[str, float], bool]) -> None:
    """Cut a Unigram vocabulary to the pieces that are `wanted`, by spelling and log chance."""
    definition = json.loads(encoder.tokenizer.backend_tokenizer.to_str())
    pieces = definition["model"]["vocab"]
    # The special tokens that are used come first, so their numbers stay as they are.
    specials = 1 + definition["model"]["unk_id"]
    rows = [
        row
        for row, (piece, chance) in enumerate(pieces)
        if row < specials or wanted(piece.lstrip(_WORD_START), chance)
    ]
    definition["model"]["vocab"] = [pieces[row] for row in rows]
    definition["added_tokens"] = [one for one in definition["added_tokens"] if one["id"] < specials]
    encoder.tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(definition)),
        pad_token=encoder.tokenizer.pad_token,
    )
    table = encoder.transformer.get_input_embeddings().weight
    kept = nn.Embedding.from_pretrained(table.detach()[rows], freeze=not table.requires_grad)
    encoder.transformer.set_input_embeddings(kept)
    encoder.key = fingerprint(encoder.key, rows)


@torch.no_grad()
def narrow_layers(encoder: TransformerEncoder, width: int, sample: Sequence[str]) -> None:
    """Keep the `width` neurons of each feed-forward layer that add most to the sample's states."""
    seen = activations(encoder, sample)
    for layer in encoder.transformer.encoder.layer:
        widen, narrow = layer.intermediate.dense, layer.output.dense
        order = (seen[narrow].std(0) * narrow.weight.norm(dim=0).cpu()).argsort(descending=True)
        kept, dropped = order[:width], order[width:]
        narrow.bias += narrow.weight[:, dropped] @ seen[narrow].mean(0)[dropped].to(narrow.bias)
        narrow.weight = nn.Parameter(narrow.weight[:, kept])
        widen.weight, widen.bias = nn.Parameter(widen.weight[kept]), nn.Parameter(widen.bias[kept])
    encoder.key = fingerprint(encoder.key, width)
