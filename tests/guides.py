"""The examples in a page of the docs."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT

from click.testing import CliRunner

from vcproofs.cli import main

ROOT = Path(__file__).parents[1]
_BLOCK = re.compile(r'^```(?P<language>\w*)(?: title="(?P<file>.+?)")?\n(?P<text>.*?)^```$', re.M | re.S)
_COMMAND = re.compile(r"^\$ vcproofs (.+)\n((?:(?!\$ ).*\n)*)", re.M)
_SHELL_COMMAND = re.compile(r"^\$ (.+)\n((?:(?!\$ ).*\n)*)", re.M)
_PROGRESS = re.compile(r"^[A-Z][a-z ]+: \d+ of \d+(?:, about \S+ left)?\n(?=.)", re.M)


def guide(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def examples(page):
    """Each command's arguments, and a pattern for its output. The files shown before it are written first."""
    count = 0
    for block in _BLOCK.finditer(page):
        if block["language"] != "console":
            Path(block["file"]).write_text(block["text"], "utf-8")
            continue
        for command, shown in _COMMAND.findall(block["text"]):
            count += 1
            # `...` stands for anything, and lines may wrap anywhere.
            parts = (r"\s+".join(map(re.escape, part.split())) for part in shown.split("..."))
            yield shlex.split(command), re.compile(".*".join(parts), re.S)
    assert 0 < count == page.count("\n$ ")


def run_examples(page):
    for arguments, shown in examples(page):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert shown.fullmatch(result.stdout.strip()), f"{arguments} printed: {result.stdout}"


def unlisted_options(page, command):
    return [each.opts[0] for each in command.params if each.opts[0].startswith("--") and each.opts[0] not in page]


def run_in_a_shell(page):
    """In the current folder, for pages whose examples need pipes or fail on purpose. Lines may wrap anywhere."""
    settings = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    count = 0
    for block in _BLOCK.finditer(page):
        if block["file"]:
            Path(block["file"]).parent.mkdir(exist_ok=True)
            Path(block["file"]).write_text(block["text"], "utf-8")
        for command, shown in _SHELL_COMMAND.findall(block["text"]):
            done = subprocess.run(command, shell=True, env=settings, stdout=PIPE, stderr=STDOUT, text=True)
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
            printed = " ".join(_PROGRESS.sub("", done.stdout).split())
            assert re.fullmatch(pattern, printed), f"{command} printed: {done.stdout}"
            count += 1
    assert 0 < count == page.count("\n$ ")
