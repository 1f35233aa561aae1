"""Progress on standard error, shown only in a terminal and wiped when the work is done."""

from __future__ import annotations

from typing import Any, Iterable, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress_bar(unit: str, total: int | None = None, delay: float = 0) -> tqdm[Any]:
    """For a `with` block, whose work calls `update`. It appears after `delay` seconds."""
    return tqdm(**_style(unit, total), delay=delay)


def with_progress(items: Iterable[Item], unit: str, total: int | None = None) -> Iterable[Item]:
    return tqdm(items, **_style(unit, total))


def _style(unit: str, total: int | None) -> dict[str, Any]:
    large = total is None or total > 9999
    counter = {"total": total, "unit": f" {unit}", "unit_scale": large}
    return {**counter, "leave": False, "disable": None}
