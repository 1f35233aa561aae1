"""Plot what people won in each condition: python plot.py TABLES PICTURE

TABLES is the folder that `export` wrote. This is a start for an analysis of your own.
"""

from __future__ import annotations

import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

from baxter_poker.arena.statistics import mean_interval

BASELINE = "poker-face"


def read(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def winnings(tables: Path) -> dict[str, list[dict[str, float]]]:
    """For each group, each participant's mean in each condition, in big blinds a hand."""
    hands: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for hand in read(tables / "hands.csv"):
        if hand["condition"] != "practice":
            hands[hand["participant"]][hand["condition"]].append(float(hand["person_net_bb"]))
    groups = defaultdict(list)
    for person in read(tables / "participants.csv"):
        if person["status"] == "completed":
            means = {name: mean(nets) for name, nets in hands[person["participant"]].items()}
            groups[person["simulated"] or "people"].append(means)
    return groups


def main(tables: str, picture: str) -> None:
    groups = winnings(Path(tables))
    if not groups:
        sys.exit("Nobody in those tables has completed the study.")
    figure = Figure(figsize=(4.5 * len(groups), 4.5), constrained_layout=True)
    panels = figure.subplots(1, len(groups), sharey=True, squeeze=False)[0]
    for axes, (group, people) in zip(panels, sorted(groups.items(), reverse=True)):
        # Hands of one person are not independent, so each person counts once, and is their own
        # control if they played the baseline.
        paired = all(BASELINE in person and len(person) > 1 for person in people)
        conditions = sorted({name for person in people for name in person} - {paired and BASELINE})
        for place, name in enumerate(conditions):
            wins = [p[name] - (p[BASELINE] if paired else 0) for p in people if name in p]
            estimate = mean_interval(wins)
            print(f"{group}, {name}: {estimate:+.2f}, n = {len(wins)}")
            axes.plot([place - 0.1] * len(wins), wins, "o", color="grey", alpha=0.4)
            axes.errorbar(place + 0.1, estimate.mean, estimate.ci95, fmt="o", capsize=5, c="C0")
        axes.axhline(0, color="black", linewidth=0.6)
        axes.set_xticks(range(len(conditions)), conditions)
        axes.set(title=f"{group} (n = {len(people)})", xlim=(-0.6, len(conditions) - 0.4))
        panels[0].set_ylabel("big blinds won a hand" + f", minus {BASELINE}" * paired)
    figure.suptitle("Each participant, and their mean with its 95% interval")
    figure.savefig(picture)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
