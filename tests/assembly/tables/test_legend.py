import pytest

from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.tables.legend import legend_in

USUAL = {"○": "for", "×": "against"}


@pytest.mark.parametrize(
    ("line", "senses"),
    [
        ("賛成・・・○ 反対・・・×", USUAL),
        ("○ 賛成した議員　× 反対した議員", USUAL),
        ("〇…賛成、✕…反対、ー…欠席", USUAL | {"-": "absent"}),
        ("○印は賛成、×印は反対、空欄は欠席です", USUAL | {"": "absent"}),
        ("賛成は「○」、反対は「×」、議長は「－」で表示しています。", USUAL | {"-": "none"}),
        ("（○賛成、×反対、△一部反対）", USUAL | {"△": "split"}),
        ("○：原案に賛成　△：修正案に賛成　×：反対", USUAL | {"△": "other"}),
        ("※○は賛成、×は反対、－は欠席・退席を表します。", USUAL | {"-": "unclear"}),
        ("○＝賛成　×＝賛成でない（反対又は棄権）", {"○": "for", "×": "seated"}),
        ("◎は会派代表者、○は副代表", {}),
        ("○議案第1号に対する反対討論", {}),
        ("●全会一致で可決した議案", {}),
    ],
)
def test_a_legend_in_any_wording(line, senses):
    assert {mark: each.sense for mark, each in legend_in([line], load_pack()).items()} == senses
