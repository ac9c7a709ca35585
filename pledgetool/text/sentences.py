"""Reads text inputs as one stream of sentences."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import orjson

from pledgetool.files.sources import ReadOptions, Source
from pledgetool.host import Host
from pledgetool.plugin import Sentence


def read_sentences(
    sources: list[Source], records: Iterable[Mapping[str, Any]], options: ReadOptions, host: Host
) -> Iterator[Sentence]:
    """The sentences of the files, then those of the records held in memory."""
    previous = None
    for rows in [*(map(orjson.loads, source.open()) for source in sources), records]:
        for row in rows:
            doc_id, pos = row.get("doc_id", "records"), row.get("pos")
            follows = pos is not None and previous == (doc_id, pos - 1)
            yield Sentence(row["text"], {"doc_id": doc_id, **row}, doc_id, "", follows)
            previous = (doc_id, pos)
