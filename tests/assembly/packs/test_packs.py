import tomllib
from collections import Counter

import pytest
import regex
from assembly.council import MAJORITY, ROLL, SHIRAKAWA, debate_on, pack_with, sit
from hypothesis import given
from hypothesis import strategies as st

from pledgetool.assembly.packs import load_pack, pack_for, shipped_packs
from pledgetool.assembly.packs.prefilter import Sieve, needs_of
from pledgetool.assembly.records.canonical import as_seen


@pytest.mark.parametrize(
    ("assembly", "name"),
    [
        ("東京都議会", "tokyo"),
        ("桐生市議会", "kiryu"),
        ("品川区議会", "shinagawa"),
        ("参議院", "diet"),
        ("青葉市議会", "base"),
        (None, "base"),
    ],
)
def test_the_assembly_chooses_the_pack(assembly, name):
    assert pack_for(assembly).name == name


@pytest.mark.parametrize("name", shipped_packs())
def test_shipped_rules_have_their_groups_and_their_examples_pass_the_prefilter(name):
    pack = load_pack(name)
    for rule in pack.by_id.values():
        assert rule.groups >= set(pack.kinds[rule.kind].groups), rule.id
        seen = (as_seen(text, rule.kind, pack) for text in rule.match)
        assert all(rule in pack.may_match(rule.kind, text) for text in seen), rule.id


def test_a_users_rule_fires_with_no_other_edit(tmp_path):
    rule = "[[rule]]\nid = 'no-way'\nkind = 'stance'\nvalue = 'against'\npattern = '論外です'"
    lines = ROLL, debate_on("議案第1号"), f"{SHIRAKAWA}>議案第1号は論外です。", MAJORITY
    assert sit(*lines, by="member").stances() == {}
    row = sit(*lines, by="member", pack=pack_with(tmp_path, rule)).cells()["白川花子"]
    assert (row["stance"], row["rule"]) == ("against", "no-way")


def test_a_childs_term_changes_its_parents_rules(tmp_path):
    pack = pack_with(tmp_path, "[terms]\nobjection = '御異存'")
    assert pack.search("vote-put", "これに御異存ありませんか。")
    assert not load_pack().search("vote-put", "これに御異存ありませんか。")


@pytest.mark.parametrize(
    ("pattern", "needles"),
    [
        ("(?:賛成|反対)の(?P<who>諸君)?", {"賛成の", "反対の"}),
        (r"\p{Han}+(?=議案)", {"議案"}),
        ("(?:賛成)?", None),
        ("賛成|.", None),
        ("(?i)yes", None),
        ("(?:賛成){e<=1}", None),
    ],
)
def test_the_strings_that_a_pattern_needs(pattern, needles):
    ways = needs_of(pattern)
    assert (set().union(*(way[0] for way in ways)) if all(ways) else None) == needles


def test_each_branch_of_a_pattern_has_its_own_needs():
    sieve = Sieve([("rule", needs_of("甲.*乙|丙.*丁"))])
    assert sieve.pick("丙と丁") == sieve.pick("甲\ud800乙") == ("rule",)
    assert not sieve.pick("甲と丁")


PATTERNS = st.recursive(
    st.sampled_from(["甲", "乙", "甲乙", "あ", "[甲あ]", "[^甲]", ".", r"\p{Han}", "^", "$"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "{}{}",
                "(?:{}|{})",
                "(?:{})?{}",
                "(?:{})+{}",
                "(?:{})*+{}",
                "(?={}){}",
                "(?!{}){}",
                "(?<={}){}",
                "(?<!{}){}",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=6,
)


@given(PATTERNS, st.lists(st.text("甲乙あ丙", max_size=4), min_size=20, max_size=20))
def test_the_prefilter_never_hides_a_match(pattern, texts):
    sieve = Sieve([(pattern, needs_of(pattern))])
    for text in texts:
        assert sieve.pick(text) or not regex.search(pattern, text)


def test_no_term_is_defined_in_two_files_of_a_shipped_pack():
    for folder in shipped_packs().values():
        files = (tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml"))
        terms = Counter(term for content in files for term in content.get("terms", ()))
        assert [term for term, count in terms.items() if count > 1] == []
