"""Coded and scored sentences, which no model needs to read."""

import pledgetool

LEFT = {"504": 20, "701": 12, "413": 8, "105": 8, "201": 6, "402": 3, "605": 3}
CENTRE = {"504": 14, "506": 8, "402": 8, "414": 4, "501": 10, "605": 8, "411": 8}
RIGHT = {"401": 14, "414": 12, "104": 10, "605": 10, "601": 6, "504": 5, "202": 3}


def manifesto(doc_id, counts, specificity=4.0, text="Xx.", **fields):
    """`specificity` is one score, or one for each theme."""
    scores = specificity if isinstance(specificity, dict) else dict.fromkeys(counts, specificity)
    turns = sorted((n / count, code) for code, count in counts.items() for n in range(count))
    return [
        {"doc_id": doc_id, "text": text, "cmp_code": code, "specificity": scores[code], **fields}
        for _, code in turns
    ]


def election(year=2030):
    return [
        *manifesto(f"harbour_{year}", LEFT, party="Harbour", year=year),
        *manifesto(f"meadow_{year}", CENTRE, party="Meadow", year=year),
        *manifesto(f"summit_{year}", RIGHT, party="Summit", year=year),
    ]


def positions(rows, **options):
    return {row["doc_id"]: row for row in pledgetool.position(rows, **{"draws": 0} | options)}
