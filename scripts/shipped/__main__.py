"""Trains the shipped models. Usage: python -m shipped WORK_FOLDER MODELS_FOLDER"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from shipped import finish, material, pools, start, students
from shipped.course import Course
from shipped.parts import Parts, divide
from shipped.teacher import teach_sides, train_teacher

from pledgetool.cli.training_options import open_cache
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example
from pledgetool.training.learners import Learner, Meanings
from pledgetool.training.recipe import MULTILINGUAL


def train_english(
    course: Course, parts: Parts, pool: Sequence[Example], later: Sequence[Example]
) -> Learner:
    student = students.english_student(course, parts)
    student.learn("english", students.english_lessons(course, parts, pool, seed=0), 4, 3e-4)
    lessons = students.english_lessons(course, parts, pool, seed=1)
    lessons += students.later_english(course, later, pool)
    student.learn("english: with the later labels", lessons, 5, 3e-4)
    student.learn(
        "english: headings", [*lessons, students.headed_english(course, parts)], 1, 1.5e-4
    )
    return student


def train_multilingual(
    course: Course, parts: Parts, pool: Sequence[Example], later: Sequence[Example]
) -> Learner:
    student = students.multilingual_student(course, parts)
    english = students.english_for_others(course, parts)
    lessons = students.other_lessons(course, parts, pool, seed=0)
    student.learn("multilingual", lessons + english, 6, 4e-4)
    teacher = teach_sides(train_teacher(parts, course.teacher.cache), parts, later)
    course = replace(course, teacher=teacher)
    lessons = students.other_lessons(course, parts, pool, seed=1)
    lessons += students.later_others(course, later)
    student.learn("multilingual: with the later labels", lessons + english, 3, 2.5e-4)
    student.learn("multilingual: once more", lessons + english, 2, 2e-4)
    return student


def main(work: Path, models: Path) -> None:
    parts, english, others = divide(), pools.english(), [*pools.japanese(), *pools.european()]
    later = [*material.references("later/references"), *material.written("later/written")]
    with open_cache(work) as cache:
        sample = [*parts.real, *others, *english]
        meanings = Meanings(TransformerEncoder(MULTILINGUAL), cache, sample)
        course = Course(train_teacher(parts, cache), meanings, start.fetch(work / "first-themes"))
        learners = {
            "english": train_english(course, parts, english, later),
            "multilingual": train_multilingual(course, parts, others, later),
        }
    for name, learner in learners.items():
        finish.write_card(finish.write_folder(name, learner.network, parts, models), parts)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
