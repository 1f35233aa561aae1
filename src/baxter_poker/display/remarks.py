"""A manner's words, as a line of the hand's log."""

_OPENING = "Baxter says: “"


def remark(words: str) -> str:
    return f"{_OPENING}{words}”"


def is_remark(line: str) -> bool:
    return line.startswith(_OPENING)
