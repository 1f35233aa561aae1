"""Charts, drawn without a screen and without matplotlib's global state."""

from __future__ import annotations

import io
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Iterator

import numpy as np

from baxter_poker.arena.winnings import Winnings
from baxter_poker.files import write_atomically

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@contextmanager
def chart(path: Path, title: str) -> Iterator[Axes]:
    """Axes to draw on, which are saved as the block ends."""
    from matplotlib.figure import Figure  # half a second, which only a chart should cost

    figure = Figure(figsize=(9, 4.5), dpi=100, constrained_layout=True)
    axes = figure.add_subplot()
    axes.set_title(plain(title), loc="left")
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)
    for side in ("top", "right"):
        axes.spines[side].set_visible(False)
    yield axes
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())


def plain(text: str) -> str:
    """matplotlib would read what lies between dollar signs as a formula."""
    return text.replace("$", r"\$")


def plot_winnings(winnings: Winnings, path: Path, title: str) -> None:
    """Each player's running total, in a band that is the 95% interval of a total so long."""
    hands = np.append(0, winnings.batch_hands.cumsum())
    with chart(path, title) as axes:
        lines, labels = [], []
        for player, label in enumerate(winnings.labels):
            rate = winnings.mbb_per_hand(player)
            total = np.append(0, winnings.batch_chips[:, player].cumsum()) / winnings.big_blind
            band = rate.ci95 / 1000 * np.sqrt(hands * float(winnings.hands))
            [line] = axes.plot(hands, total)
            axes.fill_between(
                hands, total - band, total + band, color=line.get_color(), alpha=0.15, lw=0
            )
            lines.append(line)
            labels.append(f"{plain(label)}: {rate:+,.0f}")
        axes.axhline(0, color="black", linewidth=0.6)
        axes.set(xlabel="hands", ylabel="big blinds won", xlim=(0, winnings.hands))
        axes.legend(
            lines, labels, title="mbb/hand", frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
        )
