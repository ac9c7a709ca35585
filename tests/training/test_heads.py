import numpy as np
import pytest
import torch
from scipy import special, stats

from pledgetool.training.heads import HEADS, Binomial, Categorical, Gaussian, Poisson
from pledgetool.training.loop import Schedule, fit

UNIT_TEMPERATURE = np.log(np.e - 1)
COUNTS = np.arange(7)


def distribution(head, *outputs):
    return head.distribution(torch.tensor([outputs]))[0].numpy()


@pytest.mark.parametrize("chance", [0.02, 0.3, 0.9])
def test_binomial_matches_scipy(chance):
    found = distribution(Binomial(), special.logit(chance), UNIT_TEMPERATURE)
    assert found == pytest.approx(stats.binom.pmf(COUNTS, 6, chance), abs=1e-5)


@pytest.mark.parametrize("rate", [0.2, 2.5, 9.0])
@pytest.mark.parametrize("temperature", [0.5, 1.0, 3.0])
def test_poisson_matches_scipy_at_any_temperature(rate, temperature):
    found = distribution(Poisson(), np.log(np.expm1(rate)), np.log(np.expm1(temperature)))
    wanted = special.softmax(stats.poisson.logpmf(COUNTS, rate) / temperature)
    assert found == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("level", range(1, 8))
def test_gaussian_bins_are_centred_on_the_levels(level):
    target = Gaussian().target(torch.tensor([level]))[0].numpy()
    truncated = stats.truncnorm(0.5 - level, 7.5 - level, loc=level)
    assert target == pytest.approx(np.diff(truncated.cdf(np.arange(0.5, 8))), abs=1e-6)
    assert target.argmax() + 1 == level


def test_joint_loss_is_cross_entropy_plus_alpha_times_squared_error():
    loss = Categorical(alpha=0.25).loss(torch.zeros(1, 7), torch.tensor([7]))
    assert float(loss) == pytest.approx(np.log(7) + 0.25 * 3**2)


@pytest.mark.parametrize("name", HEADS)
def test_every_head_learns_the_order_of_the_levels(name):
    head, features, levels = HEADS[name](), torch.eye(7), torch.arange(1, 8)
    torch.manual_seed(0)
    model = torch.nn.Linear(7, head.size)
    schedule = Schedule(epochs=1, learning_rate=0.2, mixed_precision=False)
    fit(model, lambda _: range(120), lambda _: head.loss(model(features), levels), schedule)
    outputs = model(features).detach()
    assert head.score(outputs).numpy() == pytest.approx(levels.numpy(), abs=0.6)
    assert head.distribution(outputs).sum(1).numpy() == pytest.approx(1, abs=1e-5)


def test_the_loop_keeps_the_best_epoch_and_stops_when_patience_ends():
    model, errors, weights = torch.nn.Linear(1, 1), iter([3.0, 1.0, 2.0, 2.0, 0.0]), []

    def validate():
        weights.append(model.weight.item())
        return next(errors)

    schedule = Schedule(epochs=5, learning_rate=0.1, patience=2)
    seen = fit(model, lambda _: [0], lambda _: model.weight.sum(), schedule, validate=validate)
    assert seen == [3.0, 1.0, 2.0, 2.0]
    assert model.weight.item() == weights[1] != weights[-1]
