"""One file of a submission as an answer sheet."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from vcproofs.course.downloads.files import PAGE_SUFFIXES, SHEET_SUFFIXES, File
from vcproofs.course.downloads.typed_text import NOT_TEXT, text_of_page
from vcproofs.marking.errors import InputError
from vcproofs.marking.exercises import Exercise
from vcproofs.marking.files import decode
from vcproofs.marking.sheets import Sheet, sheet_of

MAX_SHEETS = 50
_CANVAS_PAGE = re.compile(r"_(?:\d+|anon_\w+)_(text|link)\.html$|^anon_\w+_(text|link)\.html$")


class Read(NamedTuple):
    sheet: Sheet
    is_all_text: bool


def read_file(file: File, exercises: Mapping[str, Exercise]) -> Read:
    """Raises `InputError` for a file that only a person can read."""
    canvas_page = _CANVAS_PAGE.search(file.path.rpartition("/")[2])
    if canvas_page and "link" in canvas_page.groups():
        raise InputError(f"{file.path}: is a link to a web page.")
    if file.suffix not in (*SHEET_SUFFIXES, *PAGE_SUFFIXES):
        raise InputError(f"{file.path}: is not a text or Markdown file.")
    decoded = decode(file.read(), file.path)
    if file.suffix in PAGE_SUFFIXES:
        decoded = decoded._replace(text=text_of_page(decoded.text, has_banner=bool(canvas_page)))
    sheet = sheet_of(decoded, exercises)
    sheet.warnings += [] if decoded.text.strip() else [f"{file.path} is empty."]
    return Read(sheet, NOT_TEXT not in decoded.text)
