"""What the students learn: the teachers' answers on all the text, mixed with the labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from shipped import start
from shipped.varying import vary

from pledgetool.training.examples import Example
from pledgetool.training.learners import Learner, Meanings
from pledgetool.training.lessons import Lesson
from pledgetool.training.tasks import LEVEL, OTHER_LEVEL, THEME, Targets, blend, label_targets

#: In English, the first theme model's share of the teachers' answer.
_FIRST_THEMES = 0.6
#: A crowd label's share of the target, unless the teacher is this sure that it breaks the scale.
_CROWD_SHARE, _SURE = 0.4, 0.9
#: Where a sentence is this likely to be of level 4 or more, the crowd's odds of level 1 are cut.
_PLAIN, _CARELESS = 0.8, 0.25


@dataclass(frozen=True)
class Course:
    teacher: Learner
    meanings: Meanings
    first_themes: Path

    def real(
        self, examples: Sequence[Example], share: float, passes: float = 1, meanings: bool = True
    ) -> Lesson:
        """Real text, whose labels have that `share` of the weight."""
        answers = self._answers(examples) | (self.meanings(examples) if meanings else {})
        return Lesson(examples, blend(answers, label_targets(examples), share), passes, reword=vary)

    def written(self, examples: Sequence[Example], passes: float) -> Lesson:
        """Written text. Its levels hold for the crowd's task too, however careless the crowd."""
        answers = self._answers(examples) | self.meanings(examples)
        targets = blend(answers, label_targets(examples), 0.85)
        return Lesson(examples, targets | {OTHER_LEVEL: targets[LEVEL]}, passes, 0.6, vary)

    def crowd(self, examples: Sequence[Example], passes: float) -> Lesson:
        """Australian text. A crowd label counts unless it plainly contradicts the scale."""
        answers, labels = self._answers(examples), label_targets(examples)[LEVEL]
        careful = answers[LEVEL]
        wrong = torch.where(labels[:, 0] > 0, careful[:, 3:].sum(1), careful[:, 0]) > _SURE
        mixed = answers[OTHER_LEVEL].lerp(labels, _CROWD_SHARE * ~wrong[:, None])
        return Lesson(examples, answers | {OTHER_LEVEL: mixed}, passes, reword=vary)

    def _answers(self, examples: Sequence[Example]) -> Targets:
        answers = self.teacher.answers(examples, habits=False)
        # The crowd calls about half of the plain promises no pledge, which breaks the scale.
        plain = answers[LEVEL][:, 3:].sum(1) > _PLAIN
        answers[OTHER_LEVEL][plain, 0] *= _CARELESS
        answers[OTHER_LEVEL] /= answers[OTHER_LEVEL].sum(1, keepdim=True)
        english = torch.tensor([[one.language == "en"] for one in examples])
        if english.any():
            first = start.themes_of(self.first_themes, examples)
            answers[THEME] = answers[THEME].lerp(first, _FIRST_THEMES * english)
        return answers
