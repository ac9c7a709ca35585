"""What the last release showed, and what its users stored, still works."""

import io
import json
import subprocess
import tarfile
import tomllib

import pytest
from project.manual import run_blocks

import pledgetool
from pledgetool.assembly.packs import load_pack

RELEASE = "2044b06"
PAGES = ["api", "formats", "plugins", "positions", "quickstart-ja", "reports", "rules", "scoring"]
PAGES += ["shell", "stances", "stance-accuracy", "stance-method"]


@pytest.fixture(scope="module")
def released(root, tmp_path_factory):
    parts = "README.md", "docs", "examples", "rules", "pledgetool/models"
    done = subprocess.run(["git", "-C", root, "archive", RELEASE, *parts], capture_output=True)
    if done.returncode:
        pytest.skip("this copy of the project has no git history")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in PAGES)])
def test_the_released_manual_runs(page, released, tmp_path, missing):
    run_blocks(released / page, released / "examples", tmp_path, missing)


@pytest.mark.parametrize(("job", "task"), [("score", "specificity"), ("themes", "themes")])
def test_released_models_give_what_they_gave(job, task, released, root):
    field = {"score": "level", "themes": "theme"}[job]
    stored = (root / "tests/project/stored/sentences.jsonl").read_text("utf-8").splitlines()
    rows = getattr(pledgetool, job)(
        released / "examples/manifesto.jsonl", model=released / "pledgetool/models" / task
    )
    same = [row[field] == json.loads(line)[field] for row, line in zip(rows, stored, strict=True)]
    assert sum(same) >= len(same) - 1  # Processors round int8 sums differently.


@pytest.mark.parametrize(
    "pack",
    ["rules/diet", "rules/kiryu", "rules/shinagawa", "rules/tokyo", "examples/packs/takasago.toml"],
)
def test_released_packs_pass_their_tests_and_decide(pack, released, run):
    assert run("rules", "test", released / pack).code == 0
    rows = run("stance", released / "examples/minutes", "--rules", released / pack).rows
    assert {"for", "against"} <= {row["stance"] for row in rows}


def test_a_pack_may_still_name_whatever_the_released_base_had(released, tmp_path):
    files = [
        tomllib.loads(file.read_text("utf-8")) for file in (released / "rules/base").glob("*.toml")
    ]
    base = load_pack()
    for table in ("kinds", "terms"):
        assert {name for file in files for name in file.get(table, ())} <= getattr(
            base, table
        ).keys()

    def names(table, prefix=""):
        for key, value in table.items():
            yield from (
                names(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]
            )

    assert {name for file in files for name in names(file.get("settings", {}))} <= {
        *names(base.settings)
    }
    ids = [rule["id"] for file in files for rule in file.get("rule", ())]
    (tmp_path / "pack.toml").write_text(f"format = 1\ndisable = {json.dumps(ids)}\n")
    assert not load_pack(tmp_path).by_id.keys() & ids


def test_released_ideology_rules_and_leanings_place_manifestos(released):
    rows = pledgetool.position(
        released / "examples/elections.csv",
        rules=released / "rules/ideology/position.psl",
        leanings=released / "rules/ideology/leanings.toml",
        draws=0,
    )
    assert len({row["position"] for row in rows}) == 6


@pytest.mark.parametrize("name", ["sentences.jsonl", "sentences.csv"])
def test_released_scores_are_used_as_they_are(name, root, run):
    stored = root / "tests/project/stored"
    rows = map(json.loads, (stored / "sentences.jsonl").read_text("utf-8").splitlines())
    scores = [row["specificity"] for row in rows]
    [summary] = run("score", stored / name, "--by", "year").rows
    assert summary["mean"] == pytest.approx(sum(scores) / len(scores), abs=1e-4)
    assert all(row["position"] for row in run("position", stored / name, "--draws", 0).rows)


@pytest.mark.parametrize(
    "name", ["sentences.csv", "stances.jsonl", "stances.csv", "positions.jsonl"]
)
def test_released_results_make_a_report(name, root, run):
    done = run("report", root / "tests/project/stored" / name)
    assert done.code == 0, done.stderr
    assert ("議案第1号" if name.startswith("stances") else "Harbour Party") in done.stdout
