"""Stances read from the Diet's debate speeches, against each party's published votes.

    python benchmarks/diet_speeches.py debate-speeches.jsonl.gz

The speeches come without their sittings. So each is put in a sitting of its own, where all the
bills of its day are debated together and then put to a standing vote one by one.
"""

import gzip
import json
import logging
import re
import sys
from collections import Counter

import pledgetool

LISTED = re.compile(r"^日程第\d+\s*")


def sitting(speech):
    titles = [LISTED.sub("", vote["title"]) for vote in speech["party_votes_that_day"]]
    numbers = [f"議案第{n}号" for n in range(1, len(titles) + 1)]
    agenda = "\n".join(f"{number}　{title}" for number, title in zip(numbers, titles, strict=True))
    standing = "に賛成の諸君の起立を求めます。起立多数。よって可決されました。"
    turns = [
        (None, None, f"議事日程\n{agenda}"),
        ("議長", None, f"{'、'.join(numbers)}を一括して議題とします。これより討論に入ります。"),
        (speech["speaker"], speech["party"], speech["text"]),
        *(("議長", None, number + standing) for number in numbers),
    ]
    where = {name: speech[name] for name in ("assembly", "date", "meeting")}
    for speaker, party, text in turns:
        yield where | {"session": speech["id"], "speaker": speaker, "party": party, "text": text}


def stated(speech):
    """Each stance that is read, with the published vote on its bill."""
    options = {"by": "member", "stated_only": True, "explain": True}
    for row in pledgetool.stance(list(sitting(speech)), workers=pledgetool.Workers(1), **options):
        if row["stance"] != "unknown":
            yield row, speech["party_votes_that_day"][int(re.sub(r"\D", "", row["bill"])) - 1]


def main(path):
    logging.disable(logging.WARNING)
    counts = Counter()
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for speech in map(json.loads, lines):
            found = list(stated(speech))
            counts.update({"speeches": 1, "with a stance": bool(found), "stances": len(found)})
            for row, vote in found:
                agrees = row["stance"] == vote["stance"]
                verdict = "party split" if vote["stance"] == "split" else "differ"
                counts["agree" if agrees else verdict] += 1
                if not agrees:
                    quote = " ".join(row["evidence"][0]["quote"].split())
                    print(speech["id"], row["stance"], vote["stance"], vote["title"], quote)
    print(dict(counts))


if __name__ == "__main__":
    main(sys.argv[1])
