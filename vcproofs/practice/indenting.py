"""How a proof is indented as it is typed. `web/static/indenting.js` keeps the same rules, and has the same tests."""

import re
from collections.abc import Sequence

_KEYWORD = re.compile(
    r" *(?:(?P<base>base|basis)|(?P<step>(?:induct(?:ive|ion) )?step)|(?P<induction>induction)"
    r"|(?P<case>case)|(?P<otherwise>otherwise|else)|(?P<block>have|assume|suppose|take)"
    r"|(?P<part>shatter|embed)|(?P<label>label)|(?P<count>count))[ :]",
    re.I,
)
# The steps for every size that have lines beneath them, even with no colon.
_OPENER = re.compile(
    r" *(?:(?P<part>shatter .* for .*)|(?P<label>label (?:[-+] if|all) .*)|(?P<list>labell?ings:) *)", re.I
)
_FIX = re.compile(r" *fix .*: *", re.I)
# The blocks that each word ends.
_ENDS = {"part": ("part", "label", "list"), "label": ("label",), "count": ("list",)}


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _kind(line: str) -> str | None:
    """Of a line that opens a block."""
    if match := _OPENER.fullmatch(line):
        return match.lastgroup
    match = _KEYWORD.match(line)
    kind = match and match.lastgroup
    return "block" if _FIX.fullmatch(line) else None if kind in ("part", "label", "count") else kind


def depth_after(line: str) -> int:
    """A new line keeps the indentation, and has more after a colon, a `shatter ... for` or a `label + if`."""
    return _depth(line) + 2 * _opens_block(line)


def _opens_block(line: str) -> bool:
    return line.rstrip().endswith(":") or bool(_OPENER.fullmatch(line))


def depth_of(typed: str, above: Sequence[str]) -> int:
    """Once a line is just a word that starts the next part, such as `step `, it goes back beside the part before."""
    word = _KEYWORD.fullmatch(typed)
    depth, kind = _depth(typed), word and word.lastgroup
    lines = [line for line in above if line.strip()]
    if kind in ("base", "step"):
        return _in_induction(depth, lines)
    is_first_in_block = bool(lines) and _opens_block(lines[-1])
    if ended := _ENDS.get("part" if typed.strip().lower() == "take" else kind or ""):
        return min((_depth(each) for each in _open_headers(depth, lines) if _kind(each) in ended), default=depth)
    if kind in ("case", "otherwise") and not is_first_in_block:
        header = next(iter(_open_headers(depth, lines)), "")
        return _depth(header) if _kind(header) == "case" else depth
    return depth


def _in_induction(depth: int, lines: Sequence[str]) -> int:
    """An induction that has its step is over, so this belongs to the one round it, if there is one."""
    finished = None
    for header in _open_headers(depth, lines):
        if _kind(header) == "step":
            finished = _depth(header)
        elif _kind(header) == "base":
            return _depth(header)
        elif _kind(header) == "induction" and finished is None:
            return min(depth, depth_after(header))
    return depth if finished is None else finished


def _open_headers(depth: int, lines: Sequence[str]) -> list[str]:
    """The last header at this depth and at each lesser one, innermost first."""
    headers = []
    for line in reversed(lines):
        if _depth(line) <= depth:
            headers += [line] if _kind(line) else []
            depth = _depth(line) - bool(_kind(line))
    return headers
