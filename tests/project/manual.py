"""Runs the code blocks of a page of the manual."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_blocks(page, examples, folder, missing):
    shutil.copytree(examples, folder / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    assert blocks
    for language, code in blocks:
        if re.search(r"\bjq\b", code) and not shutil.which("jq"):
            missing("the page's recipes need jq")
        # A block that starts with a file's name is that file, for later blocks to use.
        if named := re.match(r"# (\S+\.py)\n", code):
            (folder / named[1]).write_text(code, encoding="utf-8")
        program = ["bash", "-e"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*program, "-c", code],
            cwd=folder,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"
        assert not re.search("^(Error|Traceback)", done.stderr, re.MULTILINE), done.stderr
