"""Writing XML in which a net's names stay text."""

from __future__ import annotations

import re

UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""Characters that XML cannot hold, even escaped."""

_ESCAPES = str.maketrans({character: f"&#{ord(character)};" for character in "&<>\"'\t\n\r"})


def escape(text: str) -> str:
    return UNWRITABLE.sub("\ufffd", text).translate(_ESCAPES)


def element(tag: str, *markup: str, **attributes: object) -> str:
    """`markup` is taken as it is. `stroke_width` is written `stroke-width`, and `class_` `class`."""
    opening = tag
    for name, value in attributes.items():
        text = f"{value:.1f}" if isinstance(value, float) else escape(str(value))
        opening += f' {name.rstrip("_").replace("_", "-")}="{text}"'
    content = "".join(markup)
    return f"<{opening}>{content}</{tag}>" if markup else f"<{opening}/>"
