"""Writes a student as two ONNX graphs: an int8 encoder, and its head.

The graphs are built by hand from ONNX Runtime's fused operators. Its own quantiser would scale
each batch by that batch's range, so that a sentence's score would depend on its company.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from pledgetool.core.errors import UsageError
from pledgetool.inference.folder import ENCODER, HEAD, TOKENIZER
from pledgetool.inference.neighbours import NO_NEIGHBOUR, OFFSETS
from pledgetool.inference.words import MAX_TOKENS
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.network import EMPTY_VIEW, VIEWS, ContextHead, Network
from pledgetool.training.tasks import MEANING

IDS = helper.make_tensor_value_info("ids", TensorProto.INT32, ["rows", "tokens"])
_FUSED = "com.microsoft"
# Processors without VNNI add pairs of products in 16 bits, which full 8-bit weights overflow.
_WEIGHT_RANGE = 63
_SAMPLE_BATCH = 32
# The share of activations at each end that may be clipped, to keep the steps fine for the rest.
_CLIPPED = 2e-6


def export(network: Network, tasks: Sequence[str], sample: Sequence[str]) -> dict[str, bytes]:
    """The parts of a model folder for the tasks. `sample` sets the range of each activation."""
    assert network.encoder is not None
    network.eval()
    return {
        ENCODER: encoder_graph(network.encoder, sample),
        HEAD: _head_graph(network.head, tasks),
        TOKENIZER: network.encoder.tokenizer.backend_tokenizer.to_str().encode(),
    }


def check_exportable(encoder: TransformerEncoder, option: str) -> None:
    """Refuse an architecture that `token_states` cannot write."""
    config = encoder.transformer.config
    if (config.model_type, getattr(config, "hidden_act", None)) != ("bert", "gelu"):
        raise UsageError(f"{option} must be a BERT model, such as MiniLM, not {config.model_type}")


class Graph:
    """Collects nodes. An input that is not a name becomes a constant."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        output = f"{operator}{len(self.nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def linear(self, inputs: str, layer: nn.Module) -> str:
        return self.add("Gemm", inputs, layer.weight, layer.bias, transB=1)

    def norm(self, inputs: str, layer: Any) -> str:
        return self.add("LayerNormalization", inputs, layer.weight, layer.bias, epsilon=layer.eps)

    def add_and_norm(self, inputs: str, residual: str, layer: Any) -> str:
        return self.norm(self.add("Add", inputs, residual), layer)

    def serialise(self, inputs: list[onnx.ValueInfoProto], widths: Mapping[str, int]) -> bytes:
        """The graph, whose outputs are the keys of `widths`."""
        outputs = [
            helper.make_tensor_value_info(output, TensorProto.FLOAT, ["rows", width])
            for output, width in widths.items()
        ]
        graph = helper.make_graph(self.nodes, "pledgetool", inputs, outputs, self.constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=9)
        return bytes(model.SerializeToString())

    def _constant(self, value: Any) -> str:
        values = array(value) if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)


def array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().float().cpu().numpy()


@torch.no_grad()
def activations(encoder: TransformerEncoder, sample: Sequence[str]) -> dict[nn.Module, Tensor]:
    """What each linear layer is given, a row for each token of the sample."""
    seen: dict[nn.Module, list[Tensor]] = {}

    def record(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen.setdefault(layer, []).append(inputs[0].flatten(0, -2).cpu())

    layers = [layer for layer in encoder.transformer.encoder.modules() if type(layer) is nn.Linear]
    hooks = [layer.register_forward_pre_hook(record) for layer in layers]
    sentences = encoder.tokenize(sample)
    for start in range(0, len(sentences), _SAMPLE_BATCH):
        encoder(sentences[start : start + _SAMPLE_BATCH])
    for hook in hooks:
        hook.remove()
    return {layer: torch.cat(batches) for layer, batches in seen.items()}


def _int8(weights: NDArray[np.float32], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers up to `limit`, and the scale of each row."""
    scales = np.abs(weights).max(1).clip(min=1e-12) / limit
    return np.round(weights / scales[:, None]).astype(np.int8), scales


def _int8_linears(graph: Graph, inputs: str, layers: list[Any], seen: Tensor) -> list[str]:
    """Quantise one input, whose values were `seen`, and give it to each layer."""
    values = array(seen)
    low, high = np.quantile(values, [_CLIPPED, 1 - _CLIPPED])
    scale = np.float32((max(high, 0) - min(low, 0)) / 255)
    zero = np.uint8(round(-min(low, 0) / scale))
    quantised = graph.add("QuantizeLinear", inputs, scale, zero)
    outputs = []
    for layer in layers:
        exact = array(layer.weight)
        weights, scales = _int8(exact, _WEIGHT_RANGE)
        # Rounding the weights shifts the mean output, which the bias can take back.
        bias = array(layer.bias) + (exact - weights * scales[:, None]) @ values.mean(0)
        operands = quantised, weights.T, scale, scales, zero, "", bias
        outputs.append(graph.add("MatMulIntegerToFloat", *operands, domain=_FUSED))
    return outputs


def encoder_graph(encoder: TransformerEncoder, sample: Sequence[str]) -> bytes:
    """From rows of token ids, all of one length, to each row's vector times that length."""
    graph = Graph()
    states = token_states(graph, encoder, sample)
    return graph.serialise([IDS], {graph.add("ReduceSum", states, [1], keepdims=0): encoder.width})


def token_states(graph: Graph, encoder: TransformerEncoder, sample: Sequence[str]) -> str:
    """Add a BERT model in int8, from the input `IDS` to its last layer's states."""
    bert, seen = encoder.transformer, activations(encoder, sample)

    def linears(inputs: str, *layers: nn.Module) -> list[str]:
        return _int8_linears(graph, inputs, list(layers), seen[layers[0]])

    table, scales = _int8(array(bert.embeddings.word_embeddings.weight), 127)
    words = graph.add("Cast", graph.add("Gather", table, "ids"), to=TensorProto.FLOAT)
    words = graph.add("Mul", words, graph.add("Gather", scales[:, None], "ids"))
    positions = bert.embeddings.position_embeddings.weight[:MAX_TOKENS]
    positions = positions + bert.embeddings.token_type_embeddings.weight[0]
    positions = graph.add("Slice", positions, [0], graph.add("Shape", "ids", start=1))
    states = graph.add_and_norm(words, positions, bert.embeddings.LayerNorm)
    for layer in bert.encoder.layer:
        attention = layer.attention
        projections = linears(
            states, attention.self.query, attention.self.key, attention.self.value
        )
        heads = bert.config.num_attention_heads
        attended = graph.add("MultiHeadAttention", *projections, num_heads=heads, domain=_FUSED)
        (attended,) = linears(attended, attention.output.dense)
        states = graph.add_and_norm(attended, states, attention.output.LayerNorm)
        (wide,) = linears(states, layer.intermediate.dense)
        (narrow,) = linears(graph.add("Gelu", wide, domain=_FUSED), layer.output.dense)
        states = graph.add_and_norm(narrow, states, layer.output.LayerNorm)
    return states


def head_inputs(width: int) -> list[onnx.ValueInfoProto]:
    """What a head's graph is given: sentence vectors, and their neighbour table."""
    return [
        helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["rows", width]),
        helper.make_tensor_value_info("neighbours", TensorProto.INT64, ["rows", len(OFFSETS)]),
    ]


def _head_graph(head: ContextHead, tasks: Sequence[str]) -> bytes:
    """`ContextHead.forward` for those tasks."""
    graph = Graph()
    own = graph.norm("vectors", head.norm)
    present = graph.add(
        "Cast", graph.add("Greater", "neighbours", NO_NEIGHBOUR), to=TensorProto.FLOAT
    )
    weights = graph.add("Mul", VIEWS, graph.add("Unsqueeze", present, [1]))
    totals = graph.add("Add", graph.add("ReduceSum", weights, [2]), np.float32(EMPTY_VIEW))
    others = graph.add("Gather", graph.linear(own, head.as_neighbour), "neighbours")
    around = graph.add("Flatten", graph.add("MatMul", graph.add("Div", weights, totals), others))
    hidden = graph.add("Relu", graph.linear(graph.add("Concat", own, around, axis=1), head.mix))
    features, widths = graph.add("Concat", own, hidden, axis=1), {}
    for task in tasks:
        layer: Any = head.outputs[task]
        widths[graph.linear(own if task == MEANING else features, layer)] = layer.out_features
    return graph.serialise(head_inputs(head.as_neighbour.in_features), widths)
