import pickle

import pytest

from pledgetool import Host

HEADER = "from pledgetool.plugin import *\nimport click\n"


def plugin(tmp_path, body):
    path = tmp_path / "mine.py"
    path.write_text(HEADER + body)
    return path


def processor(annotate, name="mine"):
    return (
        "@hookimpl\ndef pledgetool_processors():\n"
        f"    return [TextProcessor({name!r}, lambda options: Annotator({annotate}))]\n"
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("import no_such_library", "no_such_library"),
        ("def broken(:", "SyntaxError"),
        ("@hookimpl\ndef pledgetool_procesors(): return []", "pledgetool_procesors"),
        ("def pledgetool_processors(): return []", "@hookimpl"),
        (processor("lambda sentences: 1 / 0"), "ZeroDivisionError"),
        (processor("lambda sentences: []"), "for each sentence"),
        (processor("list", name="specificity"), "both register"),
    ],
)
def test_a_faulty_plugin_stops_the_run_and_is_named(run, tmp_path, manifesto, body, cause):
    result = run("process", manifesto(2), "-p", "mine", "--plugin", plugin(tmp_path, body))
    assert (result.code, result.stdout) == (1, "")
    assert "mine.py" in result.stderr
    assert cause in result.stderr


def test_plugins_never_load_from_the_working_folder(run, tmp_path, monkeypatch):
    (tmp_path / "plugins").mkdir()
    for name in ("plugins/__init__.py", "pledgetool_mine.py", "conftest.py"):
        (tmp_path / name).write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    assert all(row["origin"].startswith("pledgetool_plugins.") for row in run("plugins").rows)


def test_a_plugin_adds_a_command(run, tmp_path):
    path = plugin(
        tmp_path,
        "@hookimpl\ndef pledgetool_commands():\n"
        "    return [click.Command('greet', callback=lambda: print('hello'), help='Greets.')]\n",
    )
    assert run("--plugin", path, "greet").stdout == "hello\n"
    assert "Greets." in run("--plugin", path, "--help").stdout


def test_a_plugin_adds_a_reader_and_a_writer(run, tmp_path, neighbours):
    path = plugin(
        tmp_path,
        "@hookimpl\ndef pledgetool_readers():\n"
        "    read = lambda source: iter([('line 1', {'text': source.text()[::-1]})])\n"
        "    return [Reader('mirror', lambda source: source.suffix == '.mirror', read)]\n"
        "@hookimpl\ndef pledgetool_writers():\n"
        "    write = lambda rows, out: out.writelines(r['text'].upper().encode() for r in rows)\n"
        "    return [Writer('shout', write, ('.shout',))]\n",
    )
    (tmp_path / "in.mirror").write_text(".tca lliw eW")
    run(*neighbours, "--plugin", path, tmp_path / "in.mirror", "-o", tmp_path / "out.shout")
    assert (tmp_path / "out.shout").read_text() == "WE WILL ACT."


def test_a_host_carries_its_plugin_files_to_workers(tmp_path):
    path = plugin(tmp_path, processor("list"))
    packed = pickle.dumps(Host([path]))
    path.unlink()
    assert "mine" in pickle.loads(packed).processors()


def test_plugins_lists_the_papers_stages_in_the_papers_order(run):
    paper = [
        "unanimous_vote",
        "minority_report",
        "plenary_parse",
        "joint_submission",
        "party_propagation",
        "bill_names",
        "committee_parse",
        "vote_result",
    ]
    stages = [row for row in run("plugins", "--rules", "tokyo").rows if row["name"] in paper]
    assert [row["name"] for row in sorted(stages, key=lambda row: row["order"])] == paper
    assert len({row["origin"] for row in stages}) == len(paper)
