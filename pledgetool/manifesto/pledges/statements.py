"""Reads manifestos as statements: judged sentences, each with a vector for matching."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path

from pledgetool.core.errors import InputError, ModelError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions
from pledgetool.core.hooks import Annotator, ProcessorOptions, Sentence, TextProcessor
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.inference.model import Model
from pledgetool.inference.network import Floats
from pledgetool.inference.words import with_lead_in
from pledgetool.manifesto.pledges.rules import rules_version
from pledgetool.manifesto.scores.api import process
from pledgetool.manifesto.scores.levels import SpecificityModel
from pledgetool.manifesto.scores.reasons import NOT_ENGLISH, UNSUPPORTED
from pledgetool.manifesto.scores.saved import read_number
from pledgetool.manifesto.scores.themes import ThemeModel

log = logging.getLogger("pledgetool")

TESTABLE = 0.5
SORTED_AFTER = 50
"""So many sentences of one manifesto in a row show that it will not come up again."""
_NAME = "pledges"
_SCORES = "level", "specificity", "p_testable"
_FOREIGN = NOT_ENGLISH, UNSUPPORTED
_CARRIED = "\0statement"


@dataclass(slots=True, eq=False)
class Statement:
    """A sentence, or a pledge made of several."""

    row: Row
    text: str
    lead_in: str | None
    language: str
    follows: bool
    p_testable: float
    vector: Floats | None = None
    is_unreadable: bool = False
    is_listed: bool = False
    """It came with a `pledge_id`, so it is a pledge as it is."""


class Reading:
    """One run's inputs, options and model."""

    def __init__(
        self,
        inputs: Inputs,
        model: PathLike | None,
        context: bool,
        read: ReadOptions,
        workers: Workers,
        host: Host | None,
        all_vectors: bool = False,
    ) -> None:
        self._options = ProcessorOptions(
            Path(model).resolve() if model else None, threads=workers.cores
        )
        self._model = Model("level", self._options.model, self._options.threads)
        self._skip = 0
        self.sentences: Results = process(
            inputs,
            [TextProcessor(_NAME, partial(_load, all_vectors))],
            models={_NAME: model},
            context=context,
            read=read,
            workers=workers,
            host=host,
            select=self._unfinished,
        )

    def _unfinished(self, sentences: Iterator[Sentence]) -> Iterator[Sentence]:
        """Numbers the batches before any scoring, so that a resumed run scores only the rest."""
        batch = 0
        for _, own in groupby(sentences, lambda one: manifesto_of(one.fields)):
            count = 0
            for sentence in own:
                count += 1
                if batch >= self._skip:
                    sentence.fields["\0batch"] = batch
                    yield sentence
            batch += count >= SORTED_AFTER

    def batches(self, skip: int = 0) -> Iterator[list[list[Statement]]]:
        """Batches of whole manifestos, leaving out the first so many."""
        self._skip = skip
        readable, unreadable = skip, Counter[str]()
        for _, rows in groupby(self.sentences, lambda row: row.pop("\0batch")):
            manifestos: dict[object, list[Statement]] = {}
            for row in rows:
                statement = row.pop(_CARRIED)
                statement.row = row
                manifestos.setdefault(manifesto_of(row), []).append(statement)
                readable += not statement.is_unreadable
                if statement.is_unreadable:
                    unreadable[f"{row['doc_id']} ({statement.language})"] += 1
            yield list(manifestos.values())
        if self.sentences.sources and not (readable or unreadable):
            raise InputError("no input has any text: see the messages above")
        known = f"The model finds pledges in {', '.join(self.languages)}"
        if unreadable and not readable:
            raise InputError(f"cannot read the language of {', '.join(unreadable)}. {known}")
        for name, count in unreadable.items():
            log.warning("%s: %d sentences are left out for their language. %s", name, count, known)

    def statements(self) -> list[list[Statement]]:
        return list(chain.from_iterable(self.batches()))

    @property
    def languages(self) -> list[str]:
        folders = [one for one in self._model.folders if "testable" in one.outputs]
        return [language for folder in folders for language in folder.languages]

    def meanings(self, texts: Sequence[str], language: str) -> Floats:
        return self._model.meanings(texts, language)

    def fill_vectors(self, statements: Iterable[Statement]) -> None:
        """Encodes those that are no longer what the model read."""
        lacking = [one for one in statements if one.vector is None]
        for language in {one.language for one in lacking} & set(self._model.languages):
            own = [one for one in lacking if one.language == language]
            texts = [with_lead_in(one.text, one.lead_in) for one in own]
            for one, vector in zip(own, self.meanings(texts, language), strict=True):
                one.vector = vector


def manifesto_of(row: Row) -> tuple[str, ...]:
    return tuple(str(row.get(name)) for name in ("doc_id", "party", "year", "date"))


def _load(all_vectors: bool, options: ProcessorOptions) -> Annotator:
    levels, themes = SpecificityModel(options), ThemeModel(replace(options, model=None))
    can_judge = any("testable" in folder.outputs for folder in levels.model.folders)

    def annotate(sentences: Sequence[Sentence]) -> list[Row]:
        added: list[Row] = [{} for _ in sentences]
        is_judged = False
        for model, names in ((levels, _SCORES), (themes, ("subject",))):
            lacking = [not _is_saved(one.fields, names[-1]) for one in sentences]
            if any(lacking):
                is_judged |= model is levels
                if model is levels and not (can_judge or all(map(_is_listed, sentences))):
                    raise ModelError(
                        f"{options.model or 'the model'} gives no p_testable, as it was trained "
                        "without `testable` labels. Leave out --model, or train it again"
                    )
                for row, fields, lacks in zip(
                    added, model.annotate(sentences), lacking, strict=True
                ):
                    row |= {name: fields[name] for name in names if lacks}
        vectors = levels.meanings(sentences) if is_judged or all_vectors else [None] * len(added)
        for sentence, row, vector in zip(sentences, added, vectors, strict=True):
            row[_CARRIED] = _statement(sentence, row, vector, levels.model.languages)
            if sentence.fields.get("language") != sentence.language:
                row["language"] = sentence.language
        return added

    version = f"{rules_version()} specificity/{levels.version}"
    return Annotator(annotate, levels.context, version, thread_safe=True)


def _is_saved(fields: Row, name: str) -> bool:
    return name in fields and "made_by" in fields and fields.get("reason") not in _FOREIGN


def _is_listed(sentence: Sentence) -> bool:
    return sentence.fields.get("pledge_id") not in (None, "")


def _statement(
    sentence: Sentence, added: Row, vector: Floats | None, languages: Sequence[str]
) -> Statement:
    chance = added.get("p_testable", sentence.fields.get("p_testable"))
    try:
        chance = 0.0 if chance is None else read_number(chance)
    except ValueError:
        raise InputError(f"{sentence.place}: p_testable {chance!r} is not a number") from None
    text, language = sentence.text, sentence.language
    return Statement(
        {}, text, sentence.lead_in, language, sentence.follows, chance, vector,
        is_unreadable=language not in languages,
        is_listed=_is_listed(sentence),
    )  # fmt: skip
