"""Measures `link` on each labelled set with weights fitted to the others.

python benchmarks/link_accuracy.py          # the figures of docs/evaluation/link.md
python benchmarks/link_accuracy.py --write  # and refit rules/links/weights.toml to all sets
python benchmarks/link_accuracy.py --no-laws  # without rules/links/laws.toml
"""

import logging
import sys
from dataclasses import dataclass
from functools import partial

import numpy as np
from link_labels import ROOT, labelled_sets, names_of
from scipy.optimize import minimize
from scipy.special import expit

from pledgetool.inference.model import Model
from pledgetool.links.matching import MOST_NAMESAKES, Matcher, confidences, standings, weighed
from pledgetool.links.promises import Promise
from pledgetool.links.rules import read_file

SURE = 0.65
PENALTY = 5.0
OF_2019 = "cdp", "ishin", "ldp"
# More of these can only bring a bill nearer, and more of the rest only take it further off.
NEARNESS = "cosine", "shared", "covered", "nearness"


@dataclass
class Pairs:
    """One set's pledges, each with a row of shortlisted subjects."""

    name: str
    features: dict
    right: list
    """For each subject, whether each of its bills is one of the pledge's."""
    has_bill: np.ndarray


def measured(own, encode):
    encode = partial(encode, language=own.language)
    pledges = zip(own.texts, encode(own.texts), strict=True)
    promises = [Promise(text, own.language, vector, own.after, {}) for text, vector in pledges]
    matcher = Matcher(own.bills, own.until, own.language, encode)
    parts = list(matcher.shortlists(promises))
    features = {n: np.vstack([part.features[n] for part in parts]) for n in parts[0].features}
    subjects = np.vstack([part.subjects for part in parts])
    listed = ([list(matcher.bills(at, promises[0])) for at in row] for row in subjects)
    rows = zip(listed, own.answers, strict=True)
    right = [
        [[bool(names_of(bill) & answers) for bill in bills[:MOST_NAMESAKES]] for bills in row]
        for row, answers in rows
    ]
    return Pairs(own.name, features, right, np.array([bool(one) for one in own.answers]))


def regression(features, shares):
    """Logistic, with a penalty on the weights of the standardised features."""
    table = np.column_stack([one.ravel() for one in features.values()]).astype(float)
    mean, spread = table.mean(0), table.std(0) + 1e-9
    table = np.column_stack([np.ones(len(table)), (table - mean) / spread])

    def loss(weights):
        odds, own = table @ weights, np.r_[0, weights[1:]]
        value = (np.logaddexp(0, odds) - shares * odds).sum() + PENALTY * own @ own
        return value, table.T @ (expit(odds) - shares) + 2 * PENALTY * own

    bounds = [(None, None), *((0, None) if n.endswith(NEARNESS) else (None, 0) for n in features)]
    found = minimize(loss, np.zeros(table.shape[1]), jac=True, bounds=bounds).x
    weights = found[1:] / spread
    return {"base": found[0] - weights @ mean, **dict(zip(features, weights, strict=True))}


def fit(sets):
    features = {n: np.vstack([one.features[n] for one in sets]) for n in sets[0].features}
    shares = np.array([sum(each) / len(each) for one in sets for row in one.right for each in row])
    nearness = regression(features, shares)
    confidence = regression(standings(weighed(features, nearness)), shares)
    return {"nearness": nearness, "confidence": confidence}


def ranked(pairs, weights):
    """For each pledge, the confidence of each bill and whether it is right, the best first."""
    for row, chances in zip(pairs.right, confidences(pairs.features, weights, True), strict=True):
        yield [(chances[at], right) for at in np.argsort(-chances) for right in row[at]]


def figures(name, lists, has_bill):
    links = [[right for chance, right in one if chance >= SURE] for one in lists]
    linked = sum(map(len, links))
    precision = sum(map(sum, links)) / max(linked, 1)
    recall = sum(map(any, links)) / has_bill.sum()
    top = sum(any(right for _, right in one[:3]) for one in lists) / has_bill.sum()
    counts = f"{len(lists)} | {has_bill.sum()} | {linked}"
    return f"| {name} | {counts} | {precision:.2f} | {recall:.2f} | {top:.0%} |"


def report(sets):
    held = {one.name: list(ranked(one, fit([o for o in sets if o is not one]))) for one in sets}
    real = [one for one in sets if one.name in OF_2019]
    pooled = [row for one in real for row in held[one.name]]
    print("| Set | Pledges | With a bill | Links | Precision | Recall | In the best 3 |")
    print(figures("2019", pooled, np.concatenate([one.has_bill for one in real])))
    for one in sets:
        print(figures(one.name, held[one.name], one.has_bill))
    print("\n| Confidence | Bills | Mean confidence | Right |")
    chance, right = np.array([each for row in pooled for each in row[:3]]).T
    for low in np.arange(0, 1, 0.2):
        own = (low <= chance) & (chance < low + 0.2)
        means = f"{chance[own].mean():.2f} | {right[own].mean():.2f}"
        print(f"| {low:.1f} to {low + 0.2:.1f} | {own.sum()} | {means} |")


def write(weights, model):
    lines = ["format = 1", "", "# Written by benchmarks/link_accuracy.py --write."]
    lines += ["# The encoder whose vectors the weights were fitted to.", f'encoder = "{model}"']
    lines += ["# The least confidence of a link that is given by default.", f"sure = {SURE}"]
    for table, own in weights.items():
        lines += ["", f"[{table}]", *(f"{name} = {one:.3f}" for name, one in own.items())]
    (ROOT / "rules/links/weights.toml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    logging.disable()
    model = Model("level")
    if "--no-laws" in sys.argv:
        read_file("laws").clear()
    sets = [measured(one, model.meanings) for one in labelled_sets()]
    report(sets)
    if sys.argv[1:] == ["--write"]:
        write(fit(sets), model.version)
