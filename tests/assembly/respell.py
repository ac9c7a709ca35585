"""The same minutes as other systems, keyboards and page widths would print them."""

from itertools import zip_longest
from pathlib import Path
from unicodedata import east_asian_width, normalize

import pledgetool

CASES = Path(__file__).parents[1] / "cases" / "minutes"

RADICALS = {normalize("NFKC", chr(code)): chr(code) for code in range(0x2F00, 0x2FD6)}
RADICALS |= {"長": "⻑", "西": "⻄", "民": "⺠", "青": "⻘"}
WIDE = "０１２３４５６７８９"


def swap(old, new):
    return lambda text: text.translate(str.maketrans(old, new))


RESPELLINGS = {
    "comma": swap("、", "，"),
    "dot": swap("。", "．"),
    "tab": swap("　", "\t"),
    "no-break": swap("　 ", "\xa0\xa0"),
    "narrow-space": swap("　", " "),
    "narrow-digits": swap(WIDE, "0123456789"),
    "wide-digits": swap("0123456789", WIDE),
    "narrow-brackets": swap("（）", "()"),
    "circle": swap("○", "〇"),
    "radicals": lambda text: text.translate(str.maketrans(RADICALS)),
    "decomposed": lambda text: normalize("NFD", text),
}
#: What is done to whole lines, after any wrapping.
LINE_ENDS = {
    "trailing-space": lambda text: text.replace("\n", " \n"),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "windows": lambda text: text.replace("\n", "\r\n"),
}


def wrapped(text, columns, by_width=False):
    lines = []
    for line in text.split("\n"):
        lines.append("")
        used = 0
        for character in line:
            room = 1 + (by_width and east_asian_width(character) in "WFA")
            if used + room > columns:
                lines.append("")
                used = 0
            lines[-1] += character
            used += room
    return "\n".join(lines)


def mixed(text, random):
    """A random mix of respellings and a wrap, and their names."""
    names = [name for name in RESPELLINGS if random.random() < 0.3]
    for name in names:
        text = text if name == "decomposed" else RESPELLINGS[name](text)
    if random.random() < 0.8:
        columns, by_width = random.randint(20, 60), random.random() < 0.5
        text = wrapped(text, columns, by_width)
        names.append(f"{columns} {'columns' if by_width else 'characters'}")
    elif "decomposed" in names:
        text = RESPELLINGS["decomposed"](text)
    for name, change in LINE_ENDS.items():
        if random.random() < 0.15:
            text = change(text)
            names.append(name)
    return text, names


def in_two_columns(text, columns, rows, padded=False):
    """Set in two columns, and extracted row by row: with single spaces, or padded to align."""
    lines = wrapped(text, columns, by_width=True).split("\n")
    pages = []
    for number, at in enumerate(range(0, len(lines), 2 * rows), 1):
        pairs = zip_longest(lines[at : at + rows], lines[at + rows : at + 2 * rows], fillvalue="")
        if padded:
            page = [left + " " * (columns + 4 - _room(left)) + right for left, right in pairs]
        else:
            page = filter(None, (" ".join(f"{left} {right}".split()) for left, right in pairs))
        pages.append("\n".join([*page, f"－{number}－"]))
    return "\n\n".join(pages)


def _room(line):
    return sum(1 + (east_asian_width(character) in "WFA") for character in line)


def rows_of(text, folder, **options):
    path = folder / "minutes.txt"
    path.write_bytes(text.encode())
    return list(pledgetool.stance(path, by="member", workers=pledgetool.Workers(1), **options))
