"""Trains the shipped models. Usage: python -m shipped WORK_FOLDER MODELS_FOLDER"""

import sys
from pathlib import Path

from shipped import finish, pools, start, students
from shipped.course import Course
from shipped.parts import divide
from shipped.teacher import train_teacher

from pledgetool.cli.training_options import open_cache
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.learners import Meanings
from pledgetool.training.recipe import MULTILINGUAL


def main(work: Path, models: Path) -> None:
    parts, english, others = divide(), pools.english(), [*pools.japanese(), *pools.european()]
    with open_cache(work) as cache:
        sample = [*parts.real, *others, *english]
        meanings = Meanings(TransformerEncoder(MULTILINGUAL), cache, sample)
        course = Course(train_teacher(parts, cache), meanings, start.fetch(work / "first-themes"))
        learners = {
            "english": students.english_student(course, parts),
            "multilingual": students.multilingual_student(course, parts),
        }
        lessons = students.english_lessons(course, parts, english, 0)
        learners["english"].learn("english", lessons, 4, 3e-4)
        lessons = students.other_lessons(course, parts, others, 0)
        learners["multilingual"].learn("multilingual", lessons, 6, 4e-4)
    for name, learner in learners.items():
        finish.write_card(finish.write_folder(name, learner.network, parts, models), parts)


main(*map(Path, sys.argv[1:]))
