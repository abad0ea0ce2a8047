from contextlib import nullcontext
from pathlib import Path

import pytest

from vcproofs.runner.pool import shared_pool


@pytest.fixture(autouse=True)
def _in_a_folder_with_warm_workers(monkeypatch, tmp_path):
    """Starting workers afresh would be most of each command's time."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "110")
    for command in ("check", "recheck", "verify", "prove"):
        monkeypatch.setattr(f"vcproofs.cli.{command}.Pool", lambda *_, **__: nullcontext(shared_pool()))


@pytest.fixture
def save():
    def saved(name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
        return name

    return saved
