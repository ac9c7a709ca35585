"""How many sentences of a cleaned text come out of its PDF as exactly one row each.

Usage: python tests/core/files/pdf_agreement.py ../shared/data/documents/uk_*_2024.pdf
"""

import re
import sys
from collections import Counter
from pathlib import Path

from sentencex import segment

from pledgetool import Host, ReadOptions
from pledgetool.core.files.sources import Source
from pledgetool.manifesto.text.sentences import read_sentences


def words(text):
    """Case and punctuation aside. The cleaned text keeps "infra- structure" from line ends."""
    return tuple(re.findall(r"\w+", re.sub(r"-\s*", "", text.lower())))


def reference(path):
    """The sentences of the cleaned text, found without the product's own splitter."""
    text = re.sub(r"\n\s*\n(?=[ \t]*[a-z])", "\n", path.read_text("utf-8"))
    for paragraph in re.split(r"\n\s*\n|[•❱]", text):
        for sentence in segment("en", " ".join(paragraph.split())):
            if len(sentence.split()) >= 4 and re.search(r"[.!?][’”)]?\s*$", sentence):
                yield sentence.strip()


def missed(pdf, rows):
    sentences = list(reference(pdf.with_suffix(".txt")))
    wanted, got = Counter(map(words, sentences)), Counter(map(words, rows))
    return [one for one in sentences if not 0 < got[words(one)] <= wanted[words(one)]], sentences


def our_rows(pdf):
    return [one.text for one in read_sentences([Source(pdf)], (), ReadOptions(), Host())]


if __name__ == "__main__":
    for pdf in map(Path, sys.argv[1:]):
        wrong, every = missed(pdf, our_rows(pdf))
        print(f"{pdf.name}: {1 - len(wrong) / len(every):.1%} of {len(every)} sentences")
