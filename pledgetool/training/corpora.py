"""Reads and checks labelled sentences, and the unlabelled pool."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, Source, find_sources
from pledgetool.core.hooks import Sentence
from pledgetool.core.host import Host
from pledgetool.core.reading import read_records, read_table
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import read_code
from pledgetool.manifesto.scores.subjects import NO_SUBJECT, SUBJECTS
from pledgetool.manifesto.text.fields import plain_name, text_columns, whole_number
from pledgetool.manifesto.text.origins import find_origins
from pledgetool.manifesto.text.sentences import read_sentences
from pledgetool.manifesto.text.units import ASIDES
from pledgetool.training.examples import LEVELS, Example

log = logging.getLogger("pledgetool")

#: The columns that may hold each label. No other column but the text and its place is used.
LABEL_COLUMNS = {
    "level": ("labels", "label", "level"),
    "pledge": ("pledge",),
    "testable": ("testable",),
    "theme": ("cmp_code", "code", "theme"),
    "subject": ("subject",),
}
PLEDGE_LABELS, THEME_LABELS = ("level", "pledge", "testable"), ("theme", "subject")
_NOT_JUDGED = "?"
_ANSWERS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def read_examples(
    paths: Iterable[PathLike],
    labels: Sequence[str] = PLEDGE_LABELS,
    *,
    texts: Iterable[PathLike] = (),
    read: ReadOptions = ReadOptions(),
    host: Host | None = None,
) -> list[Example]:
    """The sentences of tables, or of folders of them, that have any of the `labels`.

    Rows are neighbours in file order, unless they have a `pos`. A table with no text refers to the
    records of `texts`, by `doc_id` and `pos`, or by `doc_id` and the offsets `start` and `end`.
    """
    host = host or Host()
    sources = find_sources(paths, read)
    originals = _Originals(texts, host)
    rows = [
        row
        for source, fields, _ in find_origins(sources, read, host)
        for row in _labelled_rows(source, fields["doc_id"], labels, originals, host)
    ]
    names = ", ".join(source.name for source in sources)
    # Every row has a `theme`, which tells the sentence reader not to split it.
    whole = ReadOptions(language=read.language)
    examples = [_example(sentence) for sentence in read_sentences([], rows, whole, host)]
    usable = [one for one in examples if one.text and labels_of(one, labels)]
    if not usable:
        raise InputError(f"{names}: no row has both a text and a {labels[0]}")
    if left := len(examples) - len(usable):
        log.warning("left out %d rows with no text or no %s", left, labels[0])
    return _with_zeros_as_no_pledge(usable, names)


def labels_of(example: Example, labels: Sequence[str]) -> dict[str, object]:
    """Those of the `labels` that the example has."""
    return {name: value for name in labels if (value := getattr(example, name)) is not None}


def read_label(label: str, value: object, place: str = "", column: str = "theme") -> object:
    """A label's value in a table, or None if it was not judged. A bad one is a `ValueError`."""
    written = "" if value is None else str(whole_number(value)).strip().casefold()
    if written == _NOT_JUDGED:
        return None
    if label == "theme":
        return read_code(value, place, column)
    if label == "subject":
        # Many tables have a column of this name for topics of their own.
        return written if written in (NO_SUBJECT, *SUBJECTS) else None
    if not written:
        return None
    if label == "level":
        if written not in map(str, range(LEVELS + 1)):
            raise ValueError(f"the level {value!r} is not a whole number from 1 to {LEVELS}")
        return int(written)
    if written not in _ANSWERS:
        raise ValueError(f"{label} must be 1 or 0, not {value!r}")
    return _ANSWERS[written]


def read_pool(paths: Iterable[PathLike], host: Host | None = None) -> list[Example]:
    """The sentences of any files that `score` reads, without labels, taken to be in order."""
    read = ReadOptions(in_order=True)
    sentences = read_sentences(find_sources(paths, read), (), read, host or Host())
    pool, pos = [], 0
    for sentence in sentences:
        pos += 1 if sentence.follows else 100
        if (text := " ".join(sentence.text.split())) and sentence.fields.get("unit") not in ASIDES:
            lead_in, language = sentence.lead_in, sentence.language
            pool.append(Example(text, sentence.doc_id, pos, lead_in=lead_in, language=language))
    return pool


def read_speech_acts(path: PathLike, host: Host | None = None) -> tuple[list[Example], list[bool]]:
    """The utterances of the Speech-Acts corpus, and whether each is a commitment."""
    (source,) = find_sources([path], ReadOptions())
    examples, commitments = [], []
    for place, row in read_table(source, host or Host()):
        try:
            pos = int(row["Id"])
            examples.append(Example(row["Sentence"] or "", row["file"], pos))
            commitments.append(row["Categories"].startswith("Commissive"))
        except (KeyError, TypeError, ValueError, AttributeError):
            cause = "needs an Id, a Sentence, Categories and a file, as in the Speech-Acts corpus"
            raise source.error(place, cause) from None
    return examples, commitments


def check_examples(examples: Sequence[Example], labels: Sequence[str], fewest: int) -> None:
    """Refuse labels that cannot teach a model, and report what will weaken it."""
    judged = {(one.wording, *labels_of(one, labels).items()) for one in examples}
    distinct = Counter(wording for wording, *_ in judged)
    if len(distinct) < fewest:
        raise InputError(f"there are {len(distinct)} distinct sentences; training needs {fewest}")
    for label in labels:
        if len({getattr(one, label) for one in examples} - {None}) == 1:
            raise InputError(f"every sentence has the same {label}; training needs two or more")
    documents = len({example.doc_id for example in examples})
    log.info("%d labelled sentences in %d documents", len(examples), documents)
    if repeats := len(examples) - len(distinct):
        conflicts = sum(count > 1 for count in distinct.values())
        log.info("%d repeat another sentence; %d have conflicting labels", repeats, conflicts)


def as_records(examples: Iterable[Example]) -> list[Row]:
    """Records that `score` and `themes` read back as the same sentences and neighbours."""
    return [
        {
            "text": example.text,
            "doc_id": example.doc_id,
            "pos": example.pos,
            "lead_in": example.lead_in,
            "language": example.language,
            "made_by": "eval",
        }
        for example in examples
    ]


def in_order(examples: Iterable[Example]) -> list[Example]:
    """The examples by document and place, so that neighbours stand together."""
    return sorted(examples, key=lambda example: (example.doc_id, example.pos))


def _example(sentence: Sentence) -> Example:
    fields = sentence.fields
    text = " ".join(sentence.text.split())
    labels = {name: fields[name] for name in LABEL_COLUMNS}
    place = sentence.doc_id, fields["pos"]
    return Example(text, *place, lead_in=sentence.lead_in, language=sentence.language, **labels)


def _with_zeros_as_no_pledge(examples: list[Example], names: str) -> list[Example]:
    """The scale has no 0, so labels of 0 and 1 alone say whether a sentence is a pledge."""
    levels = {example.level for example in examples}
    if 0 not in levels:
        return examples
    if levels - {0, 1, None}:
        raise InputError(
            f"{names}: the labels mix 0 with higher levels. Give levels from 1 to {LEVELS}, "
            "or only 1 for a pledge and 0 for none"
        )
    return [
        one if one.level is None else replace(one, level=None, pledge=bool(one.level))
        for one in examples
    ]


def _labelled_rows(
    source: Source, doc_id: str, labels: Sequence[str], originals: "_Originals", host: Host
) -> Iterator[Row]:
    for number, (place, written) in enumerate(read_table(source, host)):
        row = {plain_name(name): value for name, value in written.items()}
        # The first name of a label that the table has is the one that counts.
        columns = {
            label: name for label in labels for name in LABEL_COLUMNS[label][::-1] if name in row
        }
        texts = text_columns(list(written), source.options.text_column)
        if "level" in columns or "pledge" in map(plain_name, texts):
            columns.pop("pledge", None)
        if not columns:
            wanted = " or ".join(name for label in labels for name in LABEL_COLUMNS[label])
            source.bad_record(place, f"has no column {wanted} (its columns: {', '.join(written)})")
            continue
        pos = whole_number(row.get("pos"))
        labelled: Row = dict.fromkeys(LABEL_COLUMNS) | {
            "doc_id": row.get("doc_id") or doc_id,
            "pos": pos if isinstance(pos, int) else number,
        }
        labelled |= {name: row[name] for name in ("lead_in", "language") if row.get(name)}
        try:
            labelled["text"] = _text(written, source.options.text_column, originals)
            for label, column in columns.items():
                labelled[label] = read_label(label, row[column], f"{source.name}, {place}", column)
        except ValueError as error:
            source.bad_record(place, str(error))
            continue
        yield labelled
    source.report_skipped()


def _text(row: Row, chosen: str | None, originals: "_Originals") -> object:
    columns = text_columns(list(row), chosen)
    if len(columns) == 1:
        return row[columns[0]]
    if not columns and not chosen and {"doc_id", "pos"} <= row.keys():
        return originals.text(row)
    raise ValueError(f"has no one text column (its columns: {', '.join(row)}; see --text-column)")


class _Originals:
    """The texts that a table of references points into. A file is read when it is first needed."""

    def __init__(self, paths: Iterable[PathLike], host: Host) -> None:
        self.unread, self.host = find_sources(paths, ReadOptions()), host
        self.by_place: dict[tuple[str, object], object] = {}

    def text(self, row: Row) -> str:
        doc_id, start, end = str(row["doc_id"]), row.get("start"), row.get("end")
        if start is None or end is None:
            return self._find(doc_id, whole_number(row["pos"]))
        return self._find(doc_id, None)[int(start) : int(end)]

    def _find(self, doc_id: str, pos: object) -> str:
        while (doc_id, pos) not in self.by_place and self.unread:
            for _, row in read_records(self.unread.pop(0), self.host):
                self.by_place[str(row.get("doc_id")), whole_number(row.get("pos"))] = row.get(
                    "text"
                )
        text = self.by_place.get((doc_id, pos))
        if not isinstance(text, str):
            raise ValueError(f"has no text, and refers to a part of {doc_id} that --pool lacks")
        return text
