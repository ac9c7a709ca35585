"""Writes a biGRU as the two ONNX graphs of a model folder.

A sentence's vector is the first stage's outputs, if the model has context, and then its own
biGRU's last states. The head reads the first part from neighbours, and the rest from its own.
"""

from collections.abc import Sequence

import numpy as np
import torch
from onnx import TensorProto
from torch import nn

from pledgetool.inference.folder import ENCODER, HEAD, TOKENIZER
from pledgetool.inference.neighbours import NO_NEIGHBOUR, REACH
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import LEVELS
from pledgetool.training.export import IDS, Graph, head_inputs, token_states
from pledgetool.training.heads import Binomial, Head, L2Regression, Poisson
from pledgetool.training.paper.bigru import BiGRU

_COUNTS = np.arange(LEVELS, dtype=np.float32)
_TINY = np.float32(1e-6)
_LEAST_CHANCE = np.float32(1e-3)


def export_bigru(
    embeddings: TransformerEncoder, network: BiGRU, first_stage: BiGRU | None, sample: Sequence[str]
) -> dict[str, bytes]:
    """The parts of a model folder. `sample` texts set the ranges of the int8 embeddings."""
    start = first_stage.head.size if first_stage else 0
    width = start + 2 * network.design.hidden
    return {
        ENCODER: _encoder_graph(embeddings, network, first_stage, sample, width),
        HEAD: _head_graph(network, start, width),
        TOKENIZER: embeddings.tokenizer.backend_tokenizer.to_str().encode(),
    }


def _encoder_graph(
    embeddings: TransformerEncoder,
    network: BiGRU,
    first_stage: BiGRU | None,
    sample: Sequence[str],
    width: int,
) -> bytes:
    graph = Graph()
    states = graph.add("Transpose", token_states(graph, embeddings, sample), perm=[1, 0, 2])
    vectors = _last_states(graph, states, network)
    if first_stage:
        outputs = graph.linear(_last_states(graph, states, first_stage), first_stage.output)
        vectors = graph.add("Concat", outputs, vectors, axis=1)
    # An encoder gives a sum over tokens, which is divided by their number when it is used.
    tokens = graph.add("Cast", graph.add("Shape", "ids", start=1), to=TensorProto.FLOAT)
    return graph.serialise([IDS], {graph.add("Mul", vectors, tokens): width})


def _last_states(graph: Graph, states: str, network: BiGRU) -> str:
    """`BiGRU.encode`, for sentences of one length."""

    def stacked(name: str) -> torch.Tensor:
        return torch.stack(
            [_onnx_gates(gru, name) for gru in (network.forwards, network.backwards)]
        )

    both_ways = graph.add(
        "GRU",
        states,
        stacked("weight_ih_l0"),
        stacked("weight_hh_l0"),
        torch.cat([stacked("bias_ih_l0"), stacked("bias_hh_l0")], 1),
        direction="bidirectional",
        hidden_size=network.design.hidden,
        linear_before_reset=1,
    )
    # The operator's first output is every state, and its second the last of each direction.
    graph.nodes[-1].output.insert(0, "")
    return graph.add("Flatten", graph.add("Transpose", both_ways, perm=[1, 0, 2]))


def _onnx_gates(gru: nn.GRU, name: str) -> torch.Tensor:
    reset, update, new = gru.get_parameter(name).chunk(3)
    return torch.cat([update, reset, new])


def _head_graph(network: BiGRU, start: int, width: int) -> bytes:
    graph, head = Graph(), network.head
    features = _columns(graph, "vectors", start, width)
    if count := network.design.context:
        distributions = _distribution(graph, _columns(graph, "vectors", 0, start), head)
        previous = _columns(graph, "neighbours", REACH - count, REACH)
        known = graph.add("Unsqueeze", graph.add("Greater", previous, NO_NEIGHBOUR), [2])
        context = graph.add("Gather", distributions, previous)
        context = graph.add("Flatten", graph.add("Where", known, context, np.float32(0)))
        features = graph.add("Concat", features, context, axis=1)
    logits = _logits(graph, graph.linear(features, network.output), head)
    return graph.serialise(head_inputs(width), {logits: LEVELS})


def _distribution(graph: Graph, outputs: str, head: Head) -> str:
    """`head.distribution`."""
    if not isinstance(head, L2Regression):
        return graph.add("Softmax", _logits(graph, outputs, head))
    score = graph.add("Clip", outputs, np.float32(1), np.float32(LEVELS))
    distances = graph.add("Abs", graph.add("Sub", score, _COUNTS + 1))
    return graph.add("Relu", graph.add("Sub", np.float32(1), distances))


def _logits(graph: Graph, outputs: str, head: Head) -> str:
    """Logits over the levels, whatever the head."""
    if isinstance(head, L2Regression):
        # `p_pledge` needs a chance for every level, so a score becomes the binomial with that mean.
        chance = graph.add("Div", graph.add("Sub", outputs, np.float32(1)), np.float32(LEVELS - 1))
        chance = graph.add("Clip", chance, _LEAST_CHANCE, 1 - _LEAST_CHANCE)
        odds = graph.add("Div", chance, graph.add("Sub", np.float32(1), chance))
        return _log_mass(graph, graph.add("Log", odds), Binomial())
    if not isinstance(head, Binomial | Poisson):
        return outputs
    parameter, temperature = _columns(graph, outputs, 0, 1), _columns(graph, outputs, 1, 2)
    if isinstance(head, Poisson):
        parameter = graph.add("Log", _positive(graph, parameter))
    return graph.add("Div", _log_mass(graph, parameter, head), _positive(graph, temperature))


def _log_mass(graph: Graph, natural: str, head: Binomial | Poisson) -> str:
    """Up to a constant, either log mass is a table plus count times the log-odds or log rate."""
    at_zero = np.log(np.expm1(1)) if isinstance(head, Poisson) else 0.0
    table = head.log_mass(torch.tensor(at_zero, dtype=torch.float32), torch.from_numpy(_COUNTS))
    return graph.add("Add", graph.add("Mul", natural, _COUNTS), table)


def _positive(graph: Graph, values: str) -> str:
    return graph.add("Add", graph.add("Softplus", values), _TINY)


def _columns(graph: Graph, table: str, start: int, stop: int) -> str:
    return graph.add("Slice", table, [start], [stop], [1])
