"""Rule packs: the Japanese patterns, party names and thresholds that `stance` runs on."""

from pledgetool.assembly.packs.load import load_pack, pack_for, shipped_packs
from pledgetool.assembly.packs.model import Cascade, Coalition, Hit, Kind, Origin, Pack, Party, Rule

__all__ = [
    "Cascade",
    "Coalition",
    "Hit",
    "Kind",
    "Origin",
    "Pack",
    "Party",
    "Rule",
    "load_pack",
    "pack_for",
    "shipped_packs",
]
