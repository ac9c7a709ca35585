"""Reads and checks labelled sentences, and the unlabelled pool."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, Source, find_sources
from pledgetool.core.hooks import Sentence
from pledgetool.core.host import Host
from pledgetool.core.reading import read_records, read_table
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import read_code
from pledgetool.manifesto.text.fields import plain_name, text_columns, whole_number
from pledgetool.manifesto.text.origins import find_origins
from pledgetool.manifesto.text.sentences import read_sentences
from pledgetool.training.examples import LEVELS, Example

log = logging.getLogger("pledgetool")

Label = Literal["level", "theme"]
#: The columns that may hold each label. No other column but the text and its place is used.
LABEL_COLUMNS: dict[Label, tuple[str, ...]] = {
    "level": ("labels", "label", "level"),
    "theme": ("cmp_code", "code", "theme"),
}


def read_examples(
    paths: Iterable[PathLike],
    label: Label = "level",
    *,
    texts: Iterable[PathLike] = (),
    read: ReadOptions = ReadOptions(),
    host: Host | None = None,
) -> list[Example]:
    """The labelled sentences of tables, or of folders of them.

    Rows are neighbours in file order, unless they have a `pos`. A table with no text refers to the
    records of `texts`, by `doc_id` and `pos`, or by `doc_id` and the offsets `start` and `end`.
    """
    host = host or Host()
    sources = find_sources(paths, read)
    originals = _Originals(texts, host)
    rows = [
        row
        for source, fields, _ in find_origins(sources, read, host)
        for row in _labelled_rows(source, fields["doc_id"], label, originals, host)
    ]
    # Every row has a `theme`, which tells the sentence reader not to split it.
    examples = [_example(sentence) for sentence in read_sentences([], rows, ReadOptions(), host)]
    usable = [one for one in examples if one.text and getattr(one, label) is not None]
    if not usable:
        names = ", ".join(source.name for source in sources)
        raise InputError(f"{names}: no row has both a text and a {label}")
    if len(usable) < len(examples):
        log.warning("left out %d rows with no text or no %s", len(examples) - len(usable), label)
    return usable


def read_pool(paths: Iterable[PathLike], host: Host | None = None) -> list[Example]:
    """The sentences of any files that `score` reads, without labels, taken to be in order."""
    read = ReadOptions(in_order=True)
    sentences = read_sentences(find_sources(paths, read), (), read, host or Host())
    pool, pos = [], 0
    for sentence in sentences:
        pos += 1 if sentence.follows else 100
        if text := " ".join(sentence.text.split()):
            pool.append(Example(text, sentence.doc_id, pos, lead_in=sentence.lead_in))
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


def check_examples(examples: Sequence[Example], label: Label, fewest: int) -> None:
    """Refuse labels that cannot teach a model, and report what will weaken it."""
    labels = {(example.wording, getattr(example, label)) for example in examples}
    distinct = Counter(wording for wording, _ in labels)
    if len(distinct) < fewest:
        raise InputError(f"there are {len(distinct)} distinct sentences; training needs {fewest}")
    if len({value for _, value in labels}) < 2:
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
    return Example(
        text, sentence.doc_id, fields["pos"], fields["level"], fields["theme"], sentence.lead_in
    )


def _labelled_rows(
    source: Source, doc_id: str, label: Label, originals: "_Originals", host: Host
) -> Iterator[Row]:
    for number, (place, written) in enumerate(read_table(source, host)):
        row = {plain_name(name): value for name, value in written.items()}
        column = next((name for name in LABEL_COLUMNS[label] if name in row), None)
        if column is None:
            wanted, found = " or ".join(LABEL_COLUMNS[label]), ", ".join(written)
            source.bad_record(place, f"has no column {wanted} (its columns: {found})")
            continue
        pos = whole_number(row.get("pos"))
        labelled: Row = {
            "doc_id": row.get("doc_id") or doc_id,
            "pos": pos if isinstance(pos, int) else number,
            "level": None,
            "theme": None,
        }
        if row.get("lead_in"):
            labelled["lead_in"] = row["lead_in"]
        try:
            labelled["text"] = _text(written, source.options.text_column, originals)
            if label == "level":
                labelled["level"] = _level(row[column])
        except ValueError as error:
            source.bad_record(place, str(error))
            continue
        if label == "theme":
            labelled["theme"] = read_code(row[column], f"{source.name}, {place}", column)
        yield labelled
    source.report_skipped()


def _text(row: Row, chosen: str | None, originals: "_Originals") -> object:
    columns = text_columns(list(row), chosen)
    if len(columns) == 1:
        return row[columns[0]]
    if not columns and not chosen and {"doc_id", "pos"} <= row.keys():
        return originals.text(row)
    raise ValueError(f"has no one text column (its columns: {', '.join(row)}; see --text-column)")


def _level(value: object) -> int | None:
    level = whole_number(value)
    if level is None or (type(level) is int and 1 <= level <= LEVELS):
        return level
    raise ValueError(f"the level {value!r} is not a whole number from 1 to {LEVELS}")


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
