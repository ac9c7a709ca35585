"""`position` and `salience`, and the functions that train and evaluate them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.guard import guarding
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, Source
from pledgetool.core.host import Host
from pledgetool.core.output import whole_file
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.manifesto.codes import IDEOLOGY_RULES
from pledgetool.manifesto.positions.coalitions import read_cabinets
from pledgetool.manifesto.positions.leanings import read_leanings
from pledgetool.manifesto.positions.manifestos import Manifesto, gather
from pledgetool.manifesto.scores.api import process
from pledgetool.manifesto.scores.saved import has_specificity, has_theme

if TYPE_CHECKING:
    from pledgetool.manifesto.positions.predicates import Evidence

DRAWS = 200
FEWEST_DRAWS = 40
MOST_DRAWS = 10_000


class SentenceOptions(TypedDict, total=False):
    """How sentences are read, scored and given themes."""

    specificity_model: PathLike | None
    theme_model: PathLike | None
    context: bool
    read: ReadOptions
    workers: Workers
    host: Host | None


def position(
    inputs: Inputs,
    *,
    rules: PathLike | None = None,
    variant: str | None = None,
    cabinets: PathLike | None = None,
    leanings: PathLike | None = None,
    draws: int = DRAWS,
    explain: bool = False,
    **options: Unpack[SentenceOptions],
) -> Results:
    """Place each manifesto from 0 (left) to 1 (right), beside its RILE.

    Sentences that have a `cmp_code`, `theme` or `specificity` keep it. `draws` is the size of the
    bootstrap, and 0 leaves the intervals out.
    """
    from pledgetool.manifesto.positions.positions import position_rows

    run = _PositionRun(inputs, rules, cabinets, leanings, options)
    setting = run.program.setting(variant)
    _check_draws(draws)
    return run.results(lambda: [position_rows(*run.evidence(draws), setting, explain)])


def evaluate_position(
    inputs: Inputs,
    gold: PathLike,
    *,
    rules: PathLike | None = None,
    cabinets: PathLike | None = None,
    leanings: PathLike | None = None,
    tune_on: str | None = None,
    **options: Unpack[SentenceOptions],
) -> Results:
    """Spearman's correlation of each method with a table of `doc_id`, `left_right`, `country`."""
    from pledgetool.manifesto.positions.evaluation import evaluate, read_gold

    run = _PositionRun(inputs, rules, cabinets, leanings, options)
    known = read_gold(run.source(gold), run.host)
    return run.results(lambda: [evaluate(run.evidence(0)[1], known, tune_on)])


def train_position(
    inputs: Inputs,
    output: PathLike,
    *,
    credit: str = "",
    **options: Unpack[SentenceOptions],
) -> None:
    """Write the leanings that sentences with `crowd_domain` and `crowd_position` show."""
    from pledgetool.manifesto.positions.learning import learn

    run = _Run(inputs, options, scored=False)
    with guarding(one.path for one in run.sources), whole_file(Path(output)) as stream:
        leanings, count = learn(run.sentences)
        stream.write(leanings.to_toml(f"From {count:,} rated sentences. {credit}").encode())


def salience(
    inputs: Inputs,
    *,
    survey: PathLike | None = None,
    areas: PathLike | None = None,
    draws: int = DRAWS,
    **options: Unpack[SentenceOptions],
) -> Results:
    """Each theme's share and specificity weight in each manifesto.

    With a `survey`, a row for each policy area instead: whether counts or specificity better
    predict how many of the party's voters name it.
    """
    from pledgetool.manifesto.positions.emphasis import salience_rows
    from pledgetool.manifesto.positions.regression import regression_rows
    from pledgetool.manifesto.positions.survey import match_survey, read_areas, read_survey

    _check_draws(draws)
    if areas and not survey:
        raise UsageError("areas group the issues of a survey, so they need one")
    run = _Run(inputs, options)
    if survey is None:
        return run.results(lambda: (salience_rows(one, draws) for one in run.manifestos()))
    issues = read_areas(run.source(areas or _shipped("areas.toml")))
    answers = read_survey(run.source(survey), issues, run.host)
    names = dict.fromkeys(issues.values())
    return run.results(lambda: [regression_rows(match_survey(answers, run.manifestos()), names)])


def _shipped(name: str) -> Path:
    return Path(str(IDEOLOGY_RULES / name))


def _check_draws(draws: int) -> None:
    if draws and not FEWEST_DRAWS <= draws <= MOST_DRAWS:
        raise UsageError(f"draws should be from {FEWEST_DRAWS} to {MOST_DRAWS}, or 0 for none")


class _Run:
    """The sentences of a run, and every file that it reads."""

    def __init__(self, inputs: Inputs, options: SentenceOptions, scored: bool = True) -> None:
        if unknown := options.keys() - SentenceOptions.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self.sentences = process(
            inputs,
            ["specificity", "themes"] if scored else ["themes"],
            models={
                "specificity": options.get("specificity_model"),
                "themes": options.get("theme_model"),
            },
            reuse={"specificity": has_specificity, "themes": has_theme},
            context=options.get("context", True),
            read=options.get("read", ReadOptions()),
            workers=options.get("workers", Workers()),
            host=options.get("host"),
        )
        self.host = self.sentences.host
        self.sources = list(self.sentences.sources)

    def source(self, path: PathLike) -> Source:
        self.sources.append(Source(Path(path)))
        return self.sources[-1]

    def manifestos(self) -> list[Manifesto]:
        found = gather(self.sentences)
        found += map(Manifesto, self.sentences.empty_documents)
        if not found:
            raise InputError("the input has no manifesto")
        return found

    def results(self, batches: Callable[[], Iterable[list[Row]]]) -> Results:
        return Results(
            lambda skip: islice(batches(), skip, None),
            self.sources,
            host=self.host,
            empty_documents=self.sentences.empty_documents,
        )


class _PositionRun(_Run):
    """Reads the small files at once, so that a mistake in one shows before the long part."""

    def __init__(
        self,
        inputs: Inputs,
        rules: PathLike | None,
        cabinets: PathLike | None,
        leanings: PathLike | None,
        options: SentenceOptions,
    ) -> None:
        from pledgetool.manifesto.positions.psl.rulefile import read_program

        super().__init__(inputs, options)
        self.program = read_program(self.source(rules or _shipped("position.psl")))
        self.leanings = read_leanings(self.source(leanings or _shipped("leanings.toml")))
        self.cabinets = read_cabinets(self.source(cabinets), self.host) if cabinets else None

    def evidence(self, draws: int) -> tuple[list[Manifesto], Evidence]:
        from pledgetool.manifesto.positions.predicates import Evidence

        manifestos = self.manifestos()
        filled = [one for one in manifestos if len(one.themes)]
        return manifestos, Evidence(filled, self.program, self.leanings, self.cabinets, draws)
