import numpy as np
import pytest
import torch

from pledgetool.inference.neighbours import neighbour_table
from pledgetool.inference.network import softmax
from pledgetool.training.calibration import logits_of
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.heads import HEADS, L2Regression
from pledgetool.training.paper.bigru import BiGRU, previous_distributions
from pledgetool.training.paper.design import Design
from pledgetool.training.paper.embedded import Embedded
from pledgetool.training.paper.graphs import export_bigru


@pytest.mark.parametrize(("head", "context"), [*((head, 2) for head in HEADS), ("gaussian", 0)])
@torch.no_grad()
def test_the_exported_model_agrees_with_torch(head, context, invented, small_bert, cache):
    text = Embedded(invented[:12], small_bert, cache)
    torch.manual_seed(0)
    design = Design(head, context=context, hidden=4)
    network, first = BiGRU(16, design).eval(), BiGRU(16, design.first_stage).eval()
    for one in (network, first):
        one.output.weight *= 4
        if isinstance(one.head, L2Regression):
            one.output.bias.fill_(4)
    batch = text.batch(np.arange(12))
    earlier = first.head.distribution(first.output(first.encode(*batch)))
    neighbours = torch.from_numpy(neighbour_table(np.arange(12)))
    previous = previous_distributions(earlier, neighbours, context)
    outputs = network.read(network.encode(*batch), previous)

    embeddings = TransformerEncoder(small_bert).eval()
    parts = export_bigru(embeddings, network, first if context else None, text.texts)
    found = softmax(logits_of(parts, text.examples)[0])
    if isinstance(network.head, L2Regression):
        assert found @ np.arange(1, 8) == pytest.approx(outputs[:, 0].numpy(), abs=0.05)
    else:
        assert found == pytest.approx(network.head.distribution(outputs).numpy(), abs=0.02)


def test_users_train_score_and_measure_a_bigru(run, labels_file, pool_file, small_bert, tmp_path):
    model = tmp_path / "model"
    size = "--embeddings", small_bert, "--hidden", 32, "--epochs", 60
    variant = "--encoder", "bigru", "--context", 1, "--consensus", "emd", "--pool", pool_file
    assert run("train", "specificity", labels_file, "-o", model, *variant, *size).rows
    card = (model / "README.md").read_text()
    assert "| head | gaussian |" in card
    assert "| consensus | emd |" in card

    text = "We will spend 5 million on roads in the north. The other party has let down farms."
    (tmp_path / "new.txt").write_text(text)
    pledge, other = run("score", tmp_path / "new.txt", "--model", model, "--explain", "-j", 1).rows
    assert pledge["specificity"] > other["specificity"] + 2
    assert run("eval", "specificity", labels_file, "--model", model).rows


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--consensus", "emd"], "--consensus applies only with --encoder bigru"),
        (["--encoder", "bigru", "--layers", "3"], "--layers applies only with --encoder trans"),
        (["--encoder", "bigru", "--consensus", "emd"], "name some with --pool"),
    ],
)
def test_options_that_would_do_nothing_are_refused(run, labels_file, tmp_path, flags, message):
    done = run("train", "specificity", labels_file, "-o", tmp_path / "model", *flags)
    assert (done.code, message in done.stderr) == (2, True)
