"""A document cut at its headings, each piece with the exercise that it is for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from vcproofs.marking.answer_parts import READ_WHOLE, Part
from vcproofs.marking.copies import whose_question
from vcproofs.marking.exercises import Exercise
from vcproofs.marking.headings import Label, Named, Names, Role, label_in, simplified
from vcproofs.marking.outlines import Line, is_text

_UNDERLINE = re.compile(r"\s*(?:={3,}|-{4,})\s*")
_LINES_OF_A_QUESTION = 80
# A line that only looks like a heading is taken to be of the top level.
_TOP = 1


@dataclass
class Section:
    """`heading` is None above the first one. `written` is the text before any of it is left out or set aside."""

    heading: Line | None
    named: Named
    parts: list[Part] = field(default_factory=lambda: [Part(Role.UNLABELLED)])
    written: list[Line] = field(default_factory=list)
    has_text: bool = False

    @property
    def level(self) -> int:
        return (self.heading.level or _TOP) if self.heading else 0

    def add(self, line: Line, as_written: Line | None = None) -> None:
        self.parts[-1].lines.append(line)
        self.written += [] if self.parts[-1].is_detached else [as_written or line]
        self.has_text |= is_text(line.text)


def sections_of(lines: Sequence[Line], exercises: Mapping[str, Exercise]) -> list[Section]:
    return _Cutter(lines, exercises).sections


class _Cutter:
    def __init__(self, lines: Sequence[Line], exercises: Mapping[str, Exercise]) -> None:
        self._lines, self._exercises, self._names = lines, exercises, Names(exercises)
        headings = [self._names.in_heading(line.title) if line.level else None for line in lines]
        self._headed = {each.id for each in headings if each and each.id and not each.is_weak}
        is_among_headings = any(each and each.id in exercises for each in headings)
        self._found = [
            named if line.level else self._names.in_line(line.text, is_among_headings)
            for line, named in zip(lines, headings, strict=True)
        ]
        self._claimed = {each.id for each in self._found if each and each.id and not each.is_weak}
        self.sections = [Section(None, Named(None))]
        self._current = self.sections[0]
        self._owner: Section | None = None  # the exercise's section that a label would belong to
        self._latest: dict[str | None, Section] = {}
        self._is_fenced = False
        for place, line in enumerate(lines):
            self._take(place, line)
        for section in self.sections:
            if section.heading and not section.heading.level:
                _drop_underline(section, section.heading)

    def _take(self, place: int, line: Line) -> None:
        current, named = self._current, self._named(place, line)
        exercise = self._exercises.get(current.named.id or "")
        is_within = exercise is not None and line.level > current.level
        if named and named.is_solution and (earlier := self._latest.get(named.id)):
            self._open_part(earlier, line, Label(Role.SOLUTION, named.rest))
        elif named and self._repeats_heading(line, named):
            self._open_part(current, line, Label(Role.QUESTION, named.rest))
        elif named and (named.id or not line.level):
            self._open_section(line, named)
        elif line.is_fence:
            self._is_fenced = not self._is_fenced and current.named.id is not None and not current.has_text
            current.add(line._replace(text=""))
        elif line.level and self._is_fenced:
            current.add(line._replace(text=f"// {line.title}"))
        elif self._owner and (label := self._label(line, self._owner)):
            self._open_part(self._owner, line, label)
        elif line.level and not (is_within and exercise and exercise.kind in READ_WHOLE):
            self._open_section(line, named or Named(None))
        else:
            current.add(line._replace(text="") if self._underlines_label(place) else line, as_written=line)

    def _underlines_label(self, place: int) -> bool:
        """As under a bare `Solution`. Under `Answer:`, or when short, dashes are a labeling."""
        above = self._lines[place - 1].text.strip() if place and _UNDERLINE.fullmatch(self._lines[place].text) else ""
        return (
            above[-1:].isalpha()
            and len(self._lines[place].text) >= len(above)
            and bool(label_in(above))
            and ":" not in above
        )

    def _named(self, place: int, line: Line) -> Named | None:
        named, current, owner = self._found[place], self._current, self._owner
        if not line.level and not named:
            return self._id_alone(line)
        if named and named.id and named.is_weak and owner and named.id != owner.named.id:
            is_deeper = line.level > owner.level and bool(owner.heading and owner.heading.level)
            named = None if is_deeper or (named.id in self._claimed and not named.is_solution) else named
        if named and named.id:
            is_mention = not line.level and named.id in self._headed and not named.is_solution
            return None if is_mention and not self._repeats_heading(line, named) else named
        if not self._is_fenced and not label_in(line.title) and (copied := self._by_question(place, line, named)):
            return copied
        # Among headings that are plain ids, a line such as `Problem 3` is part of an answer.
        if named and not line.level and current.named.id and not current.named.is_numbered:
            return named if self._repeats_heading(line, named) else None
        return named

    def _repeats_heading(self, line: Line, named: Named) -> bool:
        """Whether a line such as `**Problem 3.** Show that ...` only opens the question, under its real heading."""
        current = self._current
        is_same = named.id == current.named.id or (named.id is None and not current.named.is_numbered)
        return named.is_numbered and not line.level and current is self._owner and not current.has_text and is_same

    def _id_alone(self, line: Line) -> Named | None:
        """A line such as `**radius**` or `radius:` is a heading too, in a sheet where no other names that exercise."""
        id, is_bare = self._names.alone_in(line.text)
        if id is None or id in self._claimed or id.isdigit():
            return None
        # A short id alone on a line is more likely an answer, and so is a number where an answer is due.
        is_short = len(id) < 3 and (is_bare or bool(self._claimed))
        is_due = bool(self._claimed) and self._current is self._owner and re.fullmatch(r"[\d.]+", id)
        return None if is_short or (is_due and (is_bare or not self._current.parts[-1].text)) else Named(id)

    def _by_question(self, place: int, line: Line, named: Named | None) -> Named | None:
        """A heading that names nothing is for the exercise whose question is copied in it or under it."""
        rest = named.rest if named else line.title
        following = range(place + 1, min(len(self._lines), place + _LINES_OF_A_QUESTION))
        below = takewhile(lambda text: text is not None, map(self._in_question, following))
        text = "\n".join(each or "" for each in below)
        for start, written in ((rest, f"{rest}\n{text}"), ("", text)):
            if (id := whose_question(written, self._exercises)) and id not in self._claimed:
                return Named(id, start, is_numbered=True)
        return None

    def _in_question(self, place: int) -> str | None:
        """The line's text, or None where a question would have to end."""
        line = self._lines[place]
        if label := label_in(line.title if line.level else line.text):
            return label.rest if label.role == Role.QUESTION else None
        return None if line.level or self._found[place] else line.text if is_text(line.text) else ""

    def _label(self, line: Line, owner: Section) -> Label | None:
        label = label_in(line.title if line.level else line.text)
        label = label or (label_in(simplified(line.title)) if line.level and len(line.title) < 30 else None)
        if not label or self._exercises[str(owner.named.id)].kind not in READ_WHOLE:
            return label
        # Within a proof, these words are its own.
        is_late = label.role == Role.QUESTION and owner.has_text and not owner.named.rest
        return None if is_late or label.role == Role.REASON else label

    def _open_section(self, line: Line, named: Named) -> None:
        self._current = Section(line, named)
        self.sections.append(self._current)
        self._is_fenced = False
        if named.rest and (named.id or not line.level):
            self._current.add(Line(line.number, named.rest))
        if named.id in self._exercises:
            self._owner = self._latest[named.id] = self._current
        elif named.id or named.is_numbered or not self._owner or line.level <= self._owner.level:
            self._owner = None

    def _open_part(self, section: Section, line: Line, label: Label) -> None:
        is_subheading = line.level > section.level and section is self._current and label.role >= Role.SOLUTION
        section.parts.append(Part(label.role, is_detached=bool(line.level) and not is_subheading))
        shown = line._replace(text=label.rest or f"// {(line.title or line.text).strip()}")
        section.add(shown, as_written=shown if line.level else line)
        self._current = self._owner = section


def _drop_underline(section: Section, heading: Line) -> None:
    """Under `xor:` or `**xor**`, a row of dashes with nothing after it is no underline, but the labeling ----."""
    place = bool(section.named.rest)
    first, *rest = section.written[place:] or [Line(0, "")]
    is_bare = heading.text.strip()[-1].isalnum()
    if _UNDERLINE.fullmatch(first.text) and (is_bare or "=" in first.text or any(is_text(each.text) for each in rest)):
        section.written[place] = section.parts[0].lines[place] = first._replace(text="")
