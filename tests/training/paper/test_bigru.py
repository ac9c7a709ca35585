from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy import stats

from pledgetool.core.errors import InputError
from pledgetool.inference.neighbours import neighbour_table
from pledgetool.training.examples import Example, levels_of, places_of
from pledgetool.training.metrics import mmae
from pledgetool.training.paper import baselines
from pledgetool.training.paper.bigru import BiGRU, previous_distributions
from pledgetool.training.paper.consensus import CONSENSUS
from pledgetool.training.paper.design import CONSENSUS_LOSSES, Design
from pledgetool.training.paper.embedded import Embedded
from pledgetool.training.paper.trainer import Trainer, cross_view_loss
from pledgetool.training.splits import Split, random_split

SMALL = Design(hidden=8, epochs=2, context=2)
LEVELS = np.arange(1, 8)


@pytest.fixture
def trainer_for(invented, unlabelled, small_bert, cache):
    split = random_split(invented)

    def make(examples=invented, pool=unlabelled):
        rows_of = Embedded(invented, small_bert, cache).rows_of
        labelled, pool = (Embedded(part, small_bert, cache) for part in (examples, pool))
        return Trainer(labelled, rows_of(split.train), rows_of(split.validation), pool)

    return make


def test_padded_batches_give_the_last_states_of_torchs_own_bigru():
    network = BiGRU(5, Design(hidden=3)).eval()
    reference = torch.nn.GRU(5, 3, bidirectional=True)
    backwards = {f"{name}_reverse": one for name, one in network.backwards.state_dict().items()}
    reference.load_state_dict(network.forwards.state_dict() | backwards)
    states, lengths = torch.randn(6, 3, 5), torch.tensor([6, 1, 4])
    wanted = [reference(states[:length, row])[1].flatten() for row, length in enumerate(lengths)]
    torch.testing.assert_close(network.encode(states, lengths), torch.stack(wanted))


def test_context_is_the_sentences_just_before_in_the_same_document():
    places = [("a", 0), ("a", 1), ("a", 3), ("b", 4)]
    neighbours = neighbour_table(places_of([Example("", *place) for place in places]))
    distributions = torch.tensor([[1.0], [2.0], [3.0], [4.0]])
    context = previous_distributions(distributions, torch.from_numpy(neighbours), 2)
    assert context.tolist() == [[0, 0], [0, 1], [2, 0], [0, 0]]


def test_kept_states_are_those_of_each_sentence_alone(invented, small_bert, cache):
    from pledgetool.training.encoders import TransformerEncoder

    rows = np.array([7, 0, 150])
    states, lengths = Embedded(invented, small_bert, cache).batch(rows)
    encoder = TransformerEncoder(small_bert).eval()
    for column, row in enumerate(rows):
        ids = torch.tensor(encoder.tokenize([invented[row].text]))
        wanted = encoder.transformer(ids).last_hidden_state[0]
        found = states[: lengths[column], column].float()
        torch.testing.assert_close(found, wanted, atol=0.05, rtol=0)


def test_the_consensus_losses_match_scipy():
    teacher, auxiliary = np.random.default_rng(0).dirichlet(np.ones(7), (2, 4))
    energy = [
        stats.energy_distance(LEVELS, LEVELS, *pair)
        for pair in zip(teacher, auxiliary, strict=True)
    ]
    wanted = {
        "mse": np.mean(((teacher - auxiliary) @ LEVELS) ** 2),
        "kld": stats.entropy(teacher, auxiliary, axis=1).mean(),
        # The energy distance is the same norm of the cumulative masses, times the root of two.
        "emd": np.mean(energy) / np.sqrt(2 * 7),
    }
    pair = torch.tensor(teacher), torch.tensor(auxiliary)
    assert {name: CONSENSUS[name](*pair).item() for name in CONSENSUS_LOSSES} == pytest.approx(
        wanted, rel=1e-4
    )


@pytest.mark.parametrize("loss", CONSENSUS_LOSSES)
def test_full_agreement_costs_nothing_and_has_a_gradient(loss):
    teacher = torch.eye(7)[:2]
    auxiliary = teacher.clone().requires_grad_()
    distance = CONSENSUS[loss](teacher, auxiliary)
    distance.backward()
    assert distance.item() == pytest.approx(0, abs=1e-6)
    assert auxiliary.grad.isfinite().all()


def test_consensus_teaches_the_shared_bigru_but_not_the_teachers_output():
    network = BiGRU(5, SMALL)
    batch = torch.randn(6, 3, 5), torch.tensor([6, 2, 4]), torch.rand(3, 14)
    cross_view_loss(network, *batch, CONSENSUS["kld"]).backward()
    taught = {
        name.split(".")[0] for name, one in network.named_parameters() if one.grad is not None
    }
    assert taught == {"forwards", "backwards", "auxiliary"}
    assert network.training


def test_a_bigru_learns_levels_that_the_words_give(trainer_for, invented):
    trainer, test = trainer_for(), random_split(invented).test
    scores = trainer.run(Design(hidden=32, epochs=60)).scores[trainer.labelled.rows_of(test)]
    assert mmae(levels_of(test), scores) < 0.8


def test_test_labels_reach_no_model(trainer_for, invented):
    test, design = set(random_split(invented).test), replace(SMALL, consensus="emd")
    spoiled = [replace(one, level=4) if one in test else one for one in invented]
    assert torch.equal(trainer_for().run(design).outputs, trainer_for(spoiled).run(design).outputs)


def test_context_and_each_consensus_loss_change_the_model(trainer_for):
    trainer = trainer_for()
    designs = [SMALL.first_stage, SMALL, *(replace(SMALL, consensus=c) for c in CONSENSUS_LOSSES)]
    assert len({trainer.run(design).scores.tobytes() for design in designs}) == len(designs)


def test_nothing_is_computed_twice(trainer_for, steps):
    first = trainer_for().run(SMALL)
    assert len(steps) == 3  # The token states, the first stage and the model with context.
    trainer_for().run(SMALL.first_stage)
    assert torch.equal(trainer_for().run(SMALL).outputs, first.outputs)
    assert len(steps) == 3


def test_cross_view_training_without_text_is_refused(trainer_for, steps):
    with pytest.raises(InputError, match="needs unlabelled text"):
        trainer_for(pool=[]).run(replace(SMALL, consensus="mse"))
    assert steps == []


def test_the_majority_is_that_of_the_training_part():
    train = [Example("", "a", pos, level) for pos, level in enumerate([1, 6, 6])]
    assert baselines.majority(Split(train, [], [train[0]] * 2)).tolist() == [6, 6]


def test_the_bag_of_words_ranks_sentences_and_takes_unknown_words(invented):
    split = random_split(invented)
    strange = Example("Zebras!", "a", 0, 1)
    *scores, last = baselines.bag_of_words(replace(split, test=[*split.test, strange]), seed=0)
    pledges = levels_of(split.test) == 7
    assert np.mean(scores, where=pledges) > np.mean(scores, where=~pledges)
    assert np.isfinite(last)
