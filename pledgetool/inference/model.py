"""A model as its users see it: one or more folders, each for its own languages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from pledgetool.core.errors import InputError, ModelError
from pledgetool.core.files.sources import PathLike
from pledgetool.core.hooks import Sentence
from pledgetool.inference.folder import SHIPPED, digest, read_folders
from pledgetool.inference.judging import Judge, Judgement
from pledgetool.inference.network import Floats
from pledgetool.inference.words import has_words

_IN_USE: WeakValueDictionary[tuple[Path, str, int], Judge] = WeakValueDictionary()
_TEXTS_AT_ONCE = 2048


class Model:
    """Loads the model folders at `path`, or the shipped ones, that have the `output`.

    Models that are in use together share their weights, and their latest pass over sentences.
    """

    def __init__(self, output: str, path: PathLike | None = None, threads: int = 1) -> None:
        found = read_folders(Path(path) if path else None)
        self.folders = [folder for folder in found if output in folder.outputs]
        if not self.folders:
            has = " and ".join(dict.fromkeys(name for one in found for name in one.outputs))
            raise ModelError(f"{path or SHIPPED}: is a model for {has}, not for {output}")
        self._judges: dict[str, Judge] = {}
        for folder in self.folders:
            key = folder.path, folder.version, threads
            judge = _IN_USE.setdefault(key, Judge(folder, threads))
            if taken := self._judges.keys() & set(folder.languages):
                raise ModelError(f"{path}: holds several models for {min(taken)}. Name one of them")
            self._judges |= dict.fromkeys(folder.languages, judge)
        #: The ISO 639-1 codes of the languages that it reads.
        self.languages = tuple(self._judges)
        versions = [folder.version for folder in self.folders]
        #: Changes whenever the results could.
        self.version = versions[0] if len(versions) == 1 else digest(versions)

    def judge(
        self, sentences: Sequence[Sentence], wanted: Iterable[int] | None = None
    ) -> list[Judgement]:
        """Each folder's judgement of the sentences that have words and are in its languages."""
        rows: defaultdict[Judge, list[int]] = defaultdict(list)
        for row in range(len(sentences)) if wanted is None else wanted:
            sentence = sentences[row]
            if (judge := self._judges.get(sentence.language)) and has_words(sentence.text):
                rows[judge].append(row)
        return [judge.judge(sentences, own) for judge, own in rows.items()]

    def meanings(self, texts: Sequence[str], language: str) -> Floats:
        """A vector of length 1 for each text. Only vectors of one folder can be compared."""
        if language not in self._judges:
            known = ", ".join(self.languages)
            raise InputError(f"the model cannot read the language {language!r}. It reads {known}")
        sentences = [Sentence(text, {}, "", "") for text in texts or [""]]
        parts = [
            self._judges[language].judge(part, list(range(len(part)))).meanings
            for start in range(0, len(sentences), _TEXTS_AT_ONCE)
            for part in [sentences[start : start + _TEXTS_AT_ONCE]]
        ]
        return np.concatenate(parts)[: len(texts)]
