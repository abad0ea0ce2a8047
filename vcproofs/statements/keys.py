"""The author's word, on an exercise whose statements are prose."""

from vcproofs.logic.terms import FALSE, TRUE
from vcproofs.notation.answers import bare, read_options
from vcproofs.statements.goals import Answer
from vcproofs.statements.settings import Setting


def keyed_options(setting: Setting) -> frozenset[int]:
    """The places, from 0, of the options that a `choice`'s key calls true."""
    key = setting.keys["key"]
    text = ", ".join(map(str, key)) or "none" if isinstance(key, list) else str(key)
    with setting.reading_key("key", text):
        return read_options(bare(text), [""] * len(setting.keys["options"]))


def keyed_answer(setting: Setting) -> Answer:
    if "options" not in setting.keys:
        return (TRUE if setting.keys["key"] else FALSE,)
    chosen = keyed_options(setting)
    return tuple(TRUE if place in chosen else FALSE for place in range(len(setting.keys["options"])))
