"""`vcproofs sheet`."""

from collections.abc import Callable
from pathlib import Path

import click

from vcproofs.cli.common import write_file
from vcproofs.marking.blank_sheets import blank_sheet, is_blank, shows_first_variants
from vcproofs.marking.errors import InputError
from vcproofs.marking.files import read_text
from vcproofs.marking.handouts import handout, is_handout
from vcproofs.marking.loading import read_exercises

_FILE = click.Path(path_type=Path, dir_okay=False)


def _check_replaceable(path: Path, is_ours: Callable[[str], bool], refusal: str) -> None:
    try:
        text = read_text(path).text if path.is_file() else ""
    except (InputError, OSError) as error:
        raise InputError(f"{path}: may hold something of yours, so it is left alone. Choose another name.") from error
    if text.strip() and not is_ours(text):
        raise InputError(f"{path}: {refusal}, so it is left alone. Choose another name.")


def _write(path: Path, text: str) -> None:
    write_file(path, text.encode())
    click.echo(f"Wrote {path}.")


@click.command("sheet")
@click.argument("exercises")
@click.option("--student", help="The student's id, which picks the variants. [default: the first variants]")
@click.option("--out", type=_FILE, help="Write the sheet to this file, unless it has answers in it.")
@click.option("--handout", "page", type=_FILE, help="Write a printable handout to this HTML file.")
def command(exercises: str, student: str | None, out: Path | None, page: Path | None) -> None:
    """Write a blank answer sheet with the prompts of EXERCISES. With no file named, print it."""
    if out and page and out.resolve() == page.resolve():
        raise click.UsageError("--out and --handout name the same file.")
    loaded = read_exercises(exercises)
    sheet = blank_sheet(loaded, student)
    files = {}
    if out:
        _check_replaceable(out, is_blank, "has answers or other text in it")
        files[out] = sheet
    if page:
        _check_replaceable(page, is_handout, "exists and is not a handout")
        files[page] = handout(loaded, student)
    for path, text in files.items():
        _write(path, text)
    if not files:
        click.echo(sheet.encode(), nl=False)  # As bytes, so that a redirected sheet is UTF-8 on every system.
    if shows_first_variants(loaded, student):
        click.echo("warning: Some exercises vary, and this shows their first variants. Give --student.", err=True)
