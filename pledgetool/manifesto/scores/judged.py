"""What the models for levels and for themes share: a row for each sentence, or why it has none."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from pledgetool.core.hooks import ProcessorOptions, Sentence
from pledgetool.core.rows import Row
from pledgetool.inference.folder import ModelFolder
from pledgetool.inference.judging import Judgement
from pledgetool.inference.model import Model
from pledgetool.inference.neighbours import REACH
from pledgetool.inference.network import Floats
from pledgetool.inference.words import has_words
from pledgetool.manifesto.scores.reasons import EMPTY, NOT_ENGLISH, UNSUPPORTED
from pledgetool.manifesto.text.units import ASIDES


class SentenceModel(ABC):
    """Turns a model's outputs into the fields that users get."""

    output: ClassVar[str]
    #: The fields that are null for a sentence that cannot be judged, and the one that says why.
    fields: ClassVar[tuple[str, ...]]
    reason_field: ClassVar[str]
    #: How many neighbours on each side can change a sentence's fields.
    context = REACH

    def __init__(self, options: ProcessorOptions) -> None:
        self.options = options
        self.model = Model(self.output, options.model, options.threads)
        self.version = self.model.version
        for folder in self.model.folders:
            try:
                self.check(folder)
            except (KeyError, TypeError, ValueError) as error:
                raise folder.damaged("its settings cannot be understood") from error

    def annotate(self, sentences: Sequence[Sentence]) -> list[Row]:
        """The fields of each sentence."""
        rows: dict[int, Row] = {}
        for judgement in self.judge(sentences):
            rows.update(zip(judgement.rows, self.rows(judgement, sentences), strict=True))
        return [rows.get(row) or self._unjudged(one) for row, one in enumerate(sentences)]

    def meanings(self, sentences: Sequence[Sentence]) -> list[Floats | None]:
        """Each sentence's vector of length 1, for matching. After `annotate` it costs no pass."""
        vectors: dict[int, Floats] = {}
        for judgement in self.judge(sentences):
            vectors.update(zip(judgement.rows, judgement.meanings, strict=True))
        return [vectors.get(row) for row in range(len(sentences))]

    def judge(self, sentences: Sequence[Sentence]) -> list[Judgement]:
        """The outputs for those sentences that belong to the manifesto and can be read."""
        own = (row for row, one in enumerate(sentences) if one.fields.get("unit") not in ASIDES)
        return self.model.judge(sentences, own)

    @abstractmethod
    def check(self, folder: ModelFolder) -> None:
        """Raise if the folder's settings are not ones that `rows` can use."""

    @abstractmethod
    def rows(self, judgement: Judgement, sentences: Sequence[Sentence]) -> Iterable[Row]:
        """The fields of each sentence that was judged."""

    def _unjudged(self, sentence: Sentence) -> Row:
        foreign = NOT_ENGLISH if self.model.languages == ("en",) else UNSUPPORTED
        unit = sentence.fields.get("unit")
        reason = unit if unit in ASIDES else foreign if has_words(sentence.text) else EMPTY
        return dict.fromkeys(self.fields) | {self.reason_field: reason}
