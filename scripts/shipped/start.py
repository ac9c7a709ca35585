"""The theme model of version 0.2.0, which the English model starts from and goes on learning from.

It copied all-mpnet-base-v2 on 100,000 sentences, which would take most of an hour to repeat.
"""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from shipped.material import ROOT
from torch import Tensor, nn

from pledgetool.inference.folder import CONFIG, ENCODER, HEAD, PARTS, read_folders
from pledgetool.inference.judging import Judge
from pledgetool.training.examples import Example, as_sentences
from pledgetool.training.network import Network
from pledgetool.training.tasks import THEME

_RELEASE = "2044b06:pledgetool/models/themes"


def fetch(folder: Path) -> Path:
    """Take the model out of the repository's history."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in (CONFIG, *PARTS):
        content = subprocess.check_output(["git", "show", f"{_RELEASE}/{name}"], cwd=ROOT)
        (folder / name).write_bytes(content)
    return folder


def themes_of(folder: Path, examples: Sequence[Example]) -> Tensor:
    """Its chance of each theme."""
    judge = Judge(read_folders(folder)[0])
    judgement = judge.judge(as_sentences(examples), list(range(len(examples))))
    return torch.from_numpy(judgement.outputs[THEME]).softmax(-1)


@torch.no_grad()
def load_weights(folder: Path, network: Network) -> None:
    """Undo the export: give its weights to a network of two layers of all-MiniLM-L6-v2."""
    assert network.encoder is not None
    encoder, head = (_operands(folder / name) for name in (ENCODER, HEAD))
    bert, mixer = network.encoder.transformer, network.head
    (table,), (scales,) = encoder["Gather"]
    bert.embeddings.word_embeddings.weight.copy_(table * scales)
    positions = encoder["Slice"][0][0]
    bert.embeddings.position_embeddings.weight[: len(positions)] = positions
    bert.embeddings.token_type_embeddings.weight.zero_()
    linears = [(weights.T * steps[:, None], bias) for weights, _, steps, _, bias in encoder[_INT8]]
    _assign(_of_type(bert.encoder, nn.Linear), linears)
    _assign(_of_type(bert, nn.LayerNorm), encoder["LayerNormalization"])
    _assign([mixer.norm], head["LayerNormalization"])
    _assign([mixer.as_neighbour, mixer.mix, mixer.outputs[THEME]], head["Gemm"])


_INT8 = "MatMulIntegerToFloat"


def _operands(path: Path) -> dict[str, list[list[Tensor]]]:
    """The constants of each node, by operator."""
    graph = onnx.load(path).graph
    constants = {
        one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer
    }
    found: dict[str, list[list[Tensor]]] = {}
    for node in graph.node:
        found.setdefault(node.op_type, []).append(
            [constants[n] for n in node.input if n in constants]
        )
    return found


def _of_type(module: nn.Module, kind: type) -> list[nn.Module]:
    return [layer for layer in module.modules() if type(layer) is kind]


def _assign(layers: Sequence[Any], values: Sequence[Sequence[Tensor]]) -> None:
    for layer, (weight, bias) in zip(layers, values, strict=True):
        layer.weight.copy_(weight)
        layer.bias.copy_(bias)
