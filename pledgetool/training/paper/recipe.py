"""Makes a model folder's parts from the paper's design, for `train specificity`."""

import random
from collections.abc import Sequence
from dataclasses import asdict

from pledgetool.training.cache import StepCache
from pledgetool.training.corpora import in_order
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example
from pledgetool.training.export import check_exportable
from pledgetool.training.paper.design import Design
from pledgetool.training.paper.embedded import Embedded
from pledgetool.training.paper.graphs import export_bigru
from pledgetool.training.paper.trainer import Trainer
from pledgetool.training.splits import Split

_RANGE_SAMPLE = 512


class BiGRUTrainer:
    """Trains one biGRU on `split.train` and the `extra` labels, which count as any others."""

    outputs = ("level",)

    def __init__(
        self,
        split: Split,
        extra: Sequence[Example],
        pool: Sequence[Example],
        design: Design,
        embeddings: str,
        cache: StepCache,
    ) -> None:
        self.encoder = TransformerEncoder(embeddings)
        check_exportable(self.encoder, "--embeddings")
        self.split, self.extra, self.design = split, extra, design
        self.method: dict[str, object] = {"encoder": "bigru", "embeddings": embeddings}
        self.method |= asdict(design)
        self.pool = Embedded(pool, embeddings, cache)
        self.trainer = self._trainer([*split.train, *extra])
        self.trainer.run(design)

    def finish(self, examples: Sequence[Example]) -> None:
        """Go on to learn from all the labels."""
        self.trainer = self._trainer([*examples, *self.extra], self.trainer)
        self.trainer.run(self.design)

    def export(self) -> dict[str, bytes]:
        """The parts of a model folder, which hold the embeddings' transformer in int8."""
        network = self.trainer.run(self.design).network()
        first = self.trainer.run(self.design.first_stage).network() if self.design.context else None
        texts = self.trainer.labelled.texts
        sample = random.Random(0).sample(texts, min(_RANGE_SAMPLE, len(texts)))
        return export_bigru(self.encoder.eval(), network, first, sample)

    def _trainer(self, train: Sequence[Example], earlier: Trainer | None = None) -> Trainer:
        validation = self.split.validation
        examples = in_order(dict.fromkeys([*train, *validation]))
        text = Embedded(examples, self.pool.embeddings, self.pool.cache)
        return Trainer(text, text.rows_of(train), text.rows_of(validation), self.pool, earlier)
