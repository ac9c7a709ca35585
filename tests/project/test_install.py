"""The product as a user installs it: outside the checkout, with no torch and no download."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.slow


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(root, tmp_path_factory):
    """A git repository of the working tree, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    ignore = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    shutil.copytree(root, folder, ignore=ignore, dirs_exist_ok=True)
    shutil.copy(root / ".gitignore", folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        call(*git, *step)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, repository)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Runs a program of a fresh virtual environment, in an empty folder."""
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", folder / "venv")

    def run(program, *arguments, **options):
        return call(folder / "venv" / "bin" / program, *arguments, cwd=folder, **options)

    return run


def test_the_wheel_claims_only_its_own_names(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert all(name.startswith("pledgetool") for name in names)
    assert not [name for name in names if name.endswith((".pyc", ".pt", ".pkl"))]


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_both_jobs_run_once_installed(origin, wheel, repository, environment, examples, tmp_path):
    environment("pip", "uninstall", "--yes", "pledgetool")
    target = wheel if origin == "wheel" else f"git+{repository.as_uri()}"
    environment("pip", "install", "--no-compile", target)
    assert "torch" not in environment("pip", "list")

    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event.startswith(('socket.connect', 'socket.getaddr'))"
        " and os._exit(99))\n"
    )
    offline = {**os.environ, "PYTHONPATH": str(tmp_path)}

    def rows(*arguments):
        output = environment("pledgetool", *arguments, env=offline)
        return [json.loads(line) for line in output.splitlines()]

    scored = {row["text"]: row["level"] for row in rows("score", examples / "manifesto.jsonl")}
    assert scored["Thank you for reading our plan."] == 1
    assert max(scored.values()) >= 6
    stances = rows("stance", examples / "minutes", "--explain")
    assert {"for", "against"} <= {row["stance"] for row in stances if row["evidence"]}


def test_the_example_plugin_installs_and_registers(wheel, repository, environment, examples):
    environment("pip", "install", "--no-compile", wheel)
    environment("pip", "install", "--no-deps", repository / "plugins" / "example")
    listed = [json.loads(line) for line in environment("pledgetool", "plugins").splitlines()]
    outside = {r["kind"]: r["name"] for r in listed if "pledgetool_plugins." not in r["origin"]}
    assert set(outside) == {"stage", "processor"}
    assert environment("pledgetool", "stance", examples / "minutes")
    pledge = "We will aim to cut fares."
    output = environment("pledgetool", "process", "-p", outside["processor"], input=pledge)
    assert json.loads(output)["hedges"] == [{"text": "aim to", "kind": "effort"}]
