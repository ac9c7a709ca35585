"""The rows of `salience`: how much a manifesto says about each theme, and how specifically."""

from __future__ import annotations

import logging
import math

from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.positions.manifestos import Manifesto, stamp
from pledgetool.manifesto.positions.totals import ThemeTotals, estimate

log = logging.getLogger("pledgetool")


def salience_rows(manifesto: Manifesto, draws: int) -> list[Row]:
    tally = ThemeTotals(manifesto, draws) if len(manifesto.themes) else None
    if tally is None:
        log.warning("%s: %s", manifesto.doc_id, manifesto.why_empty())
    identity, made_by = manifesto.identity(), stamp([manifesto])
    rows = []
    for column, theme in enumerate(THEMES.values()):
        weight = float(tally.specificity[0, column]) if tally else math.nan
        rows.append(
            {
                **identity,
                "theme": theme.code,
                "theme_name": theme.name,
                "domain": theme.domain,
                "sentences": int(tally.counts[0, column]) if tally else 0,
                **estimate("share", tally.shares[:, column] if tally else None, digits=6),
                "specificity_weight": None if math.isnan(weight) else round(weight, 4),
                "made_by": made_by,
            }
        )
    return rows
