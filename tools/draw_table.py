"""Draws a table file from above, to scale: draw_table.py PICTURE [TABLE-FILE]."""

from __future__ import annotations

import sys
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from baxter_poker.errors import InputError
from baxter_poker.table.layout import Table
from baxter_poker.table.loading import load_table

LABELS = {
    "baxter_cards": "Baxter's\ncards",
    "baxter_showdown": "Baxter's showdown",
    "person_showdown": "person's\nshowdown",
    "baxter_bet": "Baxter's\nbet",
    "person_bet": "person's\nbet",
    "stack": "Baxter's stacks",
}


def draw(table: Table) -> Figure:
    """As Baxter sees it, so y runs to the left."""
    figure = Figure(figsize=(10, 6.9), layout="constrained")
    axes = figure.subplots()
    (near, far), (right, left), line = table.surface.x, table.surface.y, table.person_zone_x
    axes.add_patch(Rectangle((right, near), left - right, far - near, color="#cfe6d4"))
    axes.add_patch(Rectangle((right, line), left - right, far - line, color="#f6dccb"))
    axes.plot([right, left], [line, line], color="#b3401a", linewidth=2)
    axes.text(0, (line + far) / 2, "The person's zone: no part of an arm enters", ha="center")
    axes.text(0, near - 0.05, f"↓ The middle of Baxter's torso, {near:.2f} m behind", ha="center")
    draw_spots(axes, table)
    axes.set(xlim=(left + 0.04, right - 0.04), ylim=(near - 0.08, far + 0.03), aspect="equal")
    axes.set(xlabel="y, metres to Baxter's left", ylabel="x, metres towards the person")
    axes.locator_params(nbins=16, steps=[1])
    axes.grid(color="grey", alpha=0.2)
    return figure


def draw_spots(axes: Axes, table: Table) -> None:
    width, length = table.cards.width, table.cards.length
    rows: dict[str, list[tuple[float, float]]] = {}
    for name, spot in table.marked_spots().items():
        row, _, member = name.partition(".")
        rows.setdefault(row, []).append((spot.y, spot.x))
        style = {"facecolor": member if member.isalpha() else "white", "edgecolor": "#333"}
        if spot.holds_chips:
            axes.add_patch(Circle((spot.y, spot.x), table.chips.diameter / 2, **style))
        else:
            corner = (spot.y - width / 2, spot.x - length / 2)
            axes.add_patch(Rectangle(corner, width, length, **style))
    for row, places in rows.items():
        y, x = (sum(values) / len(values) for values in zip(*places))
        beyond = x > table.spots.board[0][0] + length / 2
        if row == "stack":  # the bank is in the way below
            y, x = y - 0.17, x + length / 2 + 0.014
        x += (length / 2 + (0.014 if row == "pot" else 0.006)) * (1 if beyond else -1)
        edge = "bottom" if beyond else "top"
        axes.text(y, x, LABELS.get(row, row), ha="center", va=edge, fontsize=9)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        draw(load_table(*map(Path, sys.argv[2:]))).savefig(sys.argv[1], dpi=90)
    except (InputError, OSError) as error:
        sys.exit(str(error))
