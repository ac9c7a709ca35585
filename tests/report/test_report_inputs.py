"""What goes into a report, and what is refused."""

import io
import json
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from report import report_samples as samples

import pledgetool
from pledgetool import Host, ReadOptions
from pledgetool.core.files.sources import find_sources
from pledgetool.manifesto.codes import THEMES
from pledgetool.report import votes
from pledgetool.report.inputs import sort_sources


@pytest.fixture
def data(run):
    """The data of the page that `pledgetool report ARGUMENTS` makes."""

    def make(*arguments, **options):
        done = run("report", *arguments, **options)
        assert done.code == 0, done.stderr
        return samples.page_data(done.stdout)

    return make


def data_of(rows, **options):
    stream = io.BytesIO()
    pledgetool.write_report(rows, stream, **options)
    return samples.page_data(stream.getvalue().decode())


def cells(page):
    matrices, known = page["votes"]["matrices"], page["votes"]["cells"]
    return {
        (bill["bill"], matrix["voters"][voter]): known[cell]
        for matrix in matrices
        for bill in matrix["bills"]
        for voter, cell in zip(bill["voters"], bill["cells"], strict=True)
    }


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet", "jsonl.gz"])
@pytest.mark.parametrize(
    "rows", [samples.stances, samples.sentences, samples.changes, samples.links]
)
def test_results_give_one_page_in_any_format(ending, rows, data, tmp_path):
    pledgetool.Results.of(rows()).write(tmp_path / f"results.{ending}")
    assert data(tmp_path / f"results.{ending}") == data_of(rows())


def test_minutes_give_the_page_that_their_results_give(run, data, examples):
    results = run("stance", examples / "minutes", "--explain").stdout
    page = data(examples / "minutes")
    assert page == data("-", stdin=results)
    assert "manifestos" not in page
    quoted = {cell["stance"] for cell in cells(page).values() if "quotes" in cell}
    assert {"for", "against"} <= quoted


def test_piped_minutes_are_told_from_a_manifesto(data, examples):
    minutes = next((examples / "minutes").glob("*.txt")).read_bytes()
    assert data("-", "--by", "member", stdin=minutes)["votes"]["matrices"][0]["by"] == "member"
    page = data("-", stdin="We will hire 1,500 nurses by 2032.\n\nThank you.\n")
    assert [one["doc_id"] for one in page["manifestos"]["documents"]] == ["stdin"]


def test_results_of_several_commands_join_without_counting_twice(run, data, examples, tmp_path):
    files = []
    for command in ["score", "themes", "position --explain", "salience", "score --summary"]:
        files.append(tmp_path / f"{len(files)}.jsonl")
        assert run(*command.split(), examples / "elections.csv", "-o", files[-1]).code == 0
    direct = data(examples / "elections.csv")["manifestos"]
    assert data(*files)["manifestos"] == direct
    without_text = data(*files[2:])["manifestos"]["documents"]
    for one, whole in zip(without_text, direct["documents"], strict=True):
        assert all(one[name] == whole[name] for name in ("levels", "themes", "position"))
        assert one["pledge_level"]["value"] == pytest.approx(whole["pledge_level"]["value"], 1e-3)


@pytest.mark.parametrize(
    "name, content",
    [
        ("pledges.txt", "私たちの約束\n\n○保育所を三つ増やします。\n○給食を無償にします。\n"),
        ("speeches.csv", "speaker,date,text\nA. Reed,spring,We will hire 200 nurses.\n"),
    ],
)
def test_what_only_resembles_minutes_is_a_manifesto(name, content, data, tmp_path):
    (tmp_path / name).write_text(content, encoding="utf-8")
    page = data(tmp_path / name)
    assert "votes" not in page
    assert page["manifestos"]["documents"][0]["sentences"]


@pytest.mark.slow
def test_real_files_are_told_apart(shared_data):
    def kinds(*names):
        sources = find_sources([path for n in names for path in shared_data.glob(n)], ReadOptions())
        return {
            kind
            for one in sources
            for kind, found in sort_sources([one], None, Host()).items()
            if found
        }

    assert kinds("formats/*", "diet/api*", "tokyo/minutes-2020") == {"minutes"}
    assert kinds("documents/*green*", "documents/*labour*", "pledges") == {"manifestos"}
    assert kinds("japanese/2019/*", "japanese/*/*.md") == {"manifestos"}
    assert kinds("*/votes.*", "vote-tables/*.pdf") == {"votes"}


def test_kind_overrides_the_content(data, examples):
    page = data(next((examples / "minutes").glob("*.txt")), "--kind", "manifestos")
    assert "votes" not in page
    assert page["manifestos"]["documents"][0]["sentences"]


def test_a_manifesto_has_the_size_and_the_pledges_that_other_commands_give(run, data, tmp_path):
    lines = ["# Our plan", "Rents have doubled.", "## Homes", "We will build 500 homes by 2032."]
    (tmp_path / "plan.md").write_text("\n\n".join([*lines, "## In short", lines[-1]]))
    arguments = tmp_path / "plan.md", "--party", "Harbour", "--year", "2030"
    (page,) = data(*arguments)["manifestos"]["documents"]
    summary = json.loads(run("score", *arguments, "--summary").stdout)
    listed = json.loads(run("pledges", *arguments).stdout)
    assert (page["party"], page["year"], page["levels"]["sentences"]) == ("Harbour", "2030", 3)
    assert page["levels"]["mean"]["value"] == summary["mean"]
    assert [one["pledge_id"] for one in page["pledges"]] == [listed["pledge_id"]]


def test_a_party_given_by_code_and_by_name_is_one_and_a_bare_code_can_be_named(run, tmp_path):
    folder = tmp_path / "manifestos"
    folder.mkdir()
    (folder / "63620_201008.csv").write_text("text\nWe will hire nurses.\n")
    (folder / "63620_201309.csv").write_text("text,party\nWe will cut taxes.,Harbour\n")
    (folder / "63320_201309.csv").write_text("text\nWe will cap rents.\n")
    (tmp_path / "names.csv").write_text("file,party\n63320_201309.csv,Summit\n")

    def parties(done):
        return {one["party"] for one in samples.page_data(done.stdout)["manifestos"]["documents"]}

    done = run("report", folder)
    assert parties(done) == {"Harbour", "63320"}
    assert "--manifestos" in done.stderr and "records" not in done.stderr
    named = run("report", folder, "--manifestos", tmp_path / "names.csv")
    assert parties(named) == {"Harbour", "Summit"}


def test_a_manifesto_that_no_model_reads_has_no_count_of_pledges(data, tmp_path):
    (tmp_path / "plan.txt").write_text("Мы построим новые школы в каждом городе.", "utf-8")
    (page,) = data(tmp_path / "plan.txt")["manifestos"]["documents"]
    assert (page["pledges"], page["levels"]["mean"], page["levels"]["unscored"]) == (None, None, 1)


def test_a_table_beside_minutes_is_joined_with_them(data, examples, tmp_path):
    table = "議決日,議案番号,みらい青葉,みどりの会\n令和7年3月21日,議案第6号,○,×\n"
    (tmp_path / "votes.csv").write_text(table, encoding="utf-8")
    page = data(examples / "minutes", tmp_path / "votes.csv")
    assert page == data(examples / "minutes", "--published", tmp_path / "votes.csv")
    assert len(page["votes"]["matrices"]) == 1
    assert cells(page)["議案第6号", "みどりの会"]["basis"] == "published"


def test_a_councils_own_table_is_never_called_recorded(data, tmp_path):
    table = "議決日,議案番号,件名,青空会,みどりの風\n令和7年3月21日,議案第1号,予算,○,×\n"
    (tmp_path / "votes.csv").write_text(table, encoding="cp932")
    found = cells(data(tmp_path / "votes.csv"))
    assert found["議案第1号", "みどりの風"]["stance"] == "against"
    assert {cell["basis"] for cell in found.values()} == {"published"}


def test_results_retyped_in_a_spreadsheet_mean_the_same():
    def retyped(row):
        row |= {"date": "2025/3/21", "question": " Bill", "stance": row["stance"].upper()}
        return {name.title(): value for name, value in row.items()}

    assert data_of(map(retyped, samples.stances())) == data_of(samples.stances())


def test_only_the_record_makes_a_bill_contested():
    rows = [*samples.stances(), samples.stance(5, "青空会", "against", "stated")]
    rows += [samples.stance(6, "青空会"), samples.stance(6, "未来クラブ", "unknown", None)]
    bills = data_of(rows)["votes"]["matrices"][0]["bills"]
    # The fifth passed, so someone was for it.
    expected = "uncontested predicted contested contested contested incomplete"
    assert [bill["contest"] for bill in bills] == expected.split()


def test_rows_given_twice_count_once_but_namesakes_stay_apart(data, tmp_path):
    rows = samples.stances() + [samples.stance(9, "青空会") | {"bill": None}] * 2
    files = [samples.save(tmp_path / name, rows) for name in ("a.jsonl", "b.jsonl")]
    assert len(data(*files)["votes"]["matrices"][0]["bills"]) == 6


def test_the_page_names_what_made_it_and_no_folder():
    page = data_of(samples.stances())
    assert page["made_by"] == samples.MADE_BY.split()
    assert {quote["file"] for quote in page["quotes"]} == {"day1.txt"}


@pytest.mark.parametrize(
    "row, cause",
    [
        (samples.stance(5, "青空会", made_by="pledgetool/9 results/2"), "Upgrade"),
        (samples.sentence(1, "Hi.", 1, made_by="a results/1; b results/10"), "format 10"),
        (samples.stance(5, "青空会", "maybe"), "stance 'maybe' is not one of"),
        (samples.stance(5, "青空会", "for", None), "no basis"),
        (samples.stance(5, None), "no party or member"),
        (samples.stance(5, "青空会", confidence="high"), "not a number"),
        (samples.stance(5, "青空会", evidence="said so"), "not a list"),
        (samples.stance(1, "青空会", "against"), "another stance"),
        (samples.sentence(1, "Hi.", 9), "from 1 to 7"),
        ({"bill": "議案第1号", "青空会": "for", "made_by": samples.MADE_BY}, "a matrix"),
    ],
)
def test_a_bad_row_is_named_and_the_earlier_file_kept(row, cause, run, tmp_path):
    results = samples.save(tmp_path / "results.jsonl", [*samples.stances(), row])
    (tmp_path / "out.html").write_text("earlier")
    done = run("report", results, "-o", tmp_path / "out.html")
    assert done.code == 1
    assert "results.jsonl, line 17" in done.stderr and cause in done.stderr
    assert (tmp_path / "out.html").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_skip_bad_counts_a_bad_row(run, tmp_path):
    rows = [samples.stance(5, "青空会", "maybe"), *samples.stances()]
    done = run("report", samples.save(tmp_path / "results.jsonl", rows), "--skip-bad")
    assert len(cells(samples.page_data(done.stdout))) == 16
    assert done.stderr.count("skipped 1 bad record") == 1


def test_it_is_never_written_over_an_input(run, examples, tmp_path):
    manifesto, roster = tmp_path / "manifesto.html", tmp_path / "members.csv"
    manifesto.write_text("<p>We will hire nurses.</p>")
    roster.write_bytes((examples / "members.csv").read_bytes())
    for arguments in (
        [manifesto, "-o", manifesto],
        [tmp_path, "-o", manifesto],
        [examples / "minutes", "--members", roster, "-o", roster],
    ):
        done = run("report", *arguments)
        assert done.code == 2 and "also an input" in done.stderr
    assert manifesto.read_text() == "<p>We will hire nurses.</p>"


def test_a_report_in_the_inputs_folder_can_be_made_again(run, tmp_path):
    samples.save(tmp_path / "stances.jsonl", samples.stances())
    assert [run("report", tmp_path, "-o", tmp_path / "report.html").code for _ in "12"] == [0, 0]
    assert "manifestos" not in samples.page_data((tmp_path / "report.html").read_text("utf-8"))


@pytest.mark.parametrize("manifestos", ["manifestos", "manifestos/mirai.md"])
def test_japanese_manifestos_are_told_from_the_minutes_given_with_them(manifestos, data, examples):
    page = data(examples / manifestos, examples / "minutes")
    assert page["votes"]["matrices"] and page["manifestos"]["documents"][-1]["pledges"]


def test_a_sheet_of_links_is_judged_as_its_reviewer_left_it():
    rows = [row | {"verdict": "not_in_line"} for row in samples.links()]
    rows[0] |= {"review": "○", "effect": "逆行"}
    rows[1] |= {"review": "no"}
    votes = [vote for promise in data_of(rows)["links"] for vote in promise["votes"]]
    verdicts = {vote["bill"]: vote.get("verdict") for vote in votes}
    assert verdicts == {"議案第1号": "in_line", "議案第3号": None}


def test_a_contents_page_among_minutes_is_no_manifesto(data, examples, tmp_path):
    (tmp_path / "contents.txt").write_text("目次\n\n第１日　開会\n", encoding="utf-8")
    assert "manifestos" not in data(examples / "minutes", tmp_path / "contents.txt")


@pytest.mark.parametrize(
    "arguments, cause", [(["--guess"], "is for minutes"), (["-o", "out.csv"], "with .html")]
)
def test_options_that_make_no_sense_are_refused(arguments, cause, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run("report", samples.save(tmp_path / "results.jsonl", samples.stances()), *arguments)
    assert done.code == 2 and cause in done.stderr


def test_nothing_to_report_is_an_error(run):
    done = run("report", "-", stdin="")
    assert (done.code, done.stdout) == (1, "")
    assert "no input has any text" in done.stderr


def test_too_many_stances_are_refused(monkeypatch):
    monkeypatch.setattr(votes, "MOST_CELLS", 10)
    with pytest.raises(pledgetool.InputError, match="limit of 10 stances"):
        data_of(samples.stances())


@given(st.lists(st.sampled_from(["</script>", "<!--", "$data", "\\", "\u2028"]) | st.text()))
def test_any_text_comes_back_from_the_page(pieces):
    words = "x" + "".join(pieces)
    page = data_of([samples.stance(1, words, title=words)], title=words)
    assert page["title"] == page["votes"]["matrices"][0]["bills"][0]["title"] == words


def test_both_languages_have_the_same_labels(root):
    def shape(value):
        if isinstance(value, dict) and value.keys() != {"one", "other"}:
            return {key: shape(item) for key, item in value.items()}
        if isinstance(value, list):
            return len(value)
        label = value["other"] if isinstance(value, dict) else value
        return set(re.findall(r"\{(\w+)\}", label))

    english, japanese = (
        tomllib.loads((root / f"pledgetool/report/assets/labels/{code}.toml").read_text("utf-8"))
        for code in ("en", "ja")
    )
    assert japanese.pop("theme").keys() == THEMES.keys()
    del japanese["field"]
    assert shape(english) == shape(japanese)
