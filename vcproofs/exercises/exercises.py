"""Exercises as their author wrote them, and the variants that students are dealt."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product
from typing import Any

from vcproofs.text.errors import InputError

Variant = dict[str, str]

# These say how an exercise is shown or tested, and do not bear on any verdict.
_PRESENTATION = ("title", "headings", "prompt", "hints", "explanation", "tests", "vary", "feedback", "rubric")
_PLACEHOLDER = re.compile(r"\{\{ *([^\W\d]\w*) *\}\}")
# Where LaTeX takes a group for an argument, as in `2^{{N}}` or `\frac{{a}}{{b}}`.
_ARGUMENT = re.compile(r"(?:[\^_}\]]|\\[A-Za-z]+) *\Z")
_CODE_OR_MATHS = re.compile(r"`[^`]*`|(?<!\\)(\$\$?)(?:\\.|[^$\\])+\1", re.S)
_FOR_VARIANT = re.compile(r"^when (?P<values>\w+ *= *[^:,\n]+(?:, *\w+ *= *[^:,\n]+)*): *(?P<text>.*)$\n?", re.M)


@dataclass(frozen=True)
class Exercise:
    """One exercise. `id`, `kind`, `prompt`, `marks`, `hints` and `explanation` are public."""

    id: str
    keys: Mapping[str, Any] = field(repr=False)
    file: str = ""
    topic: str = ""
    seed: str = field(default="", repr=False)
    language: str | None = None  # of the feedback, as a tag such as `pt`

    @property
    def kind(self) -> str:
        return str(self.keys["kind"])

    @property
    def title(self) -> str:
        return " ".join(self.keys.get("title", "").split()) or self.id

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(self.keys.get("headings", ()))

    @property
    def prompt(self) -> str:
        return str(self.keys.get("prompt", ""))

    @property
    def marks(self) -> float:
        return as_number(self.keys.get("marks", 1))

    @property
    def hints(self) -> tuple[str, ...]:
        return tuple(self.keys.get("hints", ()))

    @property
    def explanation(self) -> str:
        return str(self.keys.get("explanation", ""))

    @property
    def feedback(self) -> str:
        return str(self.keys.get("feedback", "full"))

    @property
    def tests(self) -> Mapping[str, list[str]]:
        return dict(self.keys.get("tests", {}))

    @property
    def _choices(self) -> dict[str, list[str]]:
        return {name: [str(value) for value in values] for name, values in self.keys.get("vary", {}).items()}

    def variants(self) -> list[Variant]:
        """Every variant. An exercise that does not vary has one, which is empty."""
        choices = self._choices
        return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]

    def variant_for(self, student: str | None) -> Variant:
        """The student's variant, by a hash that ignores case and never changes; with no student, the first."""

        def draw(name: str) -> int:
            text = "\0".join((self.seed, (student or "").casefold(), self.id, name))
            return int.from_bytes(hashlib.sha256(text.encode("utf-8", "replace")).digest()[:8]) if student else 0

        return {name: values[draw(name) % len(values)] for name, values in self._choices.items()}

    def spec(self, variant: Variant) -> str:
        """All that a verdict on this variant depends on, as canonical JSON."""
        from vcproofs.exercises.abbreviations import untold  # It loads the notation, which a listing does without.

        keys = {key: value for key, value in self.keys.items() if key not in _PRESENTATION}
        if hidden := untold(str(keys.get("given", "")), self.prompt):
            keys["untold"] = hidden
        return json.dumps({**keys, "variant": list(variant.items())}, sort_keys=True, default=str)


class ExerciseSet(Mapping[str, Exercise]):
    """Exercises by id, in the order of their files."""

    def __init__(self, title: str, exercises: Mapping[str, Exercise]) -> None:
        self.title = title
        self._exercises = dict(exercises)

    @property
    def language(self) -> str | None:
        """That of the first file which sets one."""
        return next((each.language for each in self.values() if each.language), None)

    def __getitem__(self, id: str) -> Exercise:
        return self._exercises[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._exercises)

    def __len__(self) -> int:
        return len(self._exercises)

    def __repr__(self) -> str:
        return f"<ExerciseSet {self.title!r}: {len(self)} exercises>"


def as_number(value: int | float | str | Decimal) -> float:
    """Whole marks stay whole, so that they print as 2 and not as 2.0."""
    if type(value) is int:
        return value
    rounded = round(float(value), 6)
    return int(rounded) if rounded.is_integer() else rounded


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def filled(text: str, variant: Variant) -> str:
    """A prompt, hint or explanation with each `{{N}}` replaced by its value."""
    in_maths = _CODE_OR_MATHS.sub(lambda piece: _filled_formula(piece[0], variant) if piece[1] else piece[0], text)
    return _PLACEHOLDER.sub(lambda match: variant.get(match[1], match[0]), in_maths)


def _filled_formula(text: str, variant: Variant) -> str:
    """A value that is an argument keeps one pair of braces, or LaTeX would take only its first character."""

    def value(match: re.Match[str]) -> str:
        found = variant.get(match[1], match[0])
        is_argument = _ARGUMENT.search(text, max(0, match.start() - 40), match.start())
        return f"{{{found}}}" if is_argument and not found.startswith("{") else found

    return _PLACEHOLDER.sub(value, text)


def key_for(text: str, variant: Variant) -> str:
    """An author's answer for one variant. A line `when N = 500: ...` counts only where that is so."""

    def chosen(line: re.Match[str]) -> str:
        pairs = [[side.strip() for side in pair.split("=", 1)] for pair in line["values"].split(",")]
        if any(name not in variant for name, _ in pairs):
            return line[0]
        return f"{line['text']}\n" if all(variant[name] == value for name, value in pairs) else ""

    return _filled_formula(_FOR_VARIANT.sub(chosen, text), variant)


def fault(exercise: Exercise, key: str, cause: str) -> InputError:
    return InputError(f"{exercise.file}: exercise `{exercise.id}`{f', key `{key}`' if key else ''}: {cause}")
