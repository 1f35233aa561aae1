"""Table 2 of Assunção and Paulus: the time-aware agent's wins against each Markov agent."""

from __future__ import annotations

from concurrent.futures import Executor
from functools import partial
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import Iterator, NamedTuple, Sequence

from baxter_poker.arena.executors import Progress, run_all
from baxter_poker.arena.plots import chart
from baxter_poker.arena.statistics import Estimate, proportion_interval
from baxter_poker.truco.agents import HmmAgent, make_agent
from baxter_poker.truco.hmm import Steps
from baxter_poker.truco.match import DEFAULT_TARGET, Match

MATCHES = 10_000
_MATCHES_PER_TASK = 1_000


class Reading(NamedTuple):
    """Of what the paper leaves open."""

    tau_multiplies: bool = False
    sees_every_hand: bool = False


READINGS = {
    "default": Reading(),
    "tau-multiplies": Reading(tau_multiplies=True),
    "sees-all": Reading(sees_every_hand=True),
    "both": Reading(tau_multiplies=True, sees_every_hand=True),
}


class Trial(NamedTuple):
    opponent: str
    tau_plus: float
    tau_minus: float
    paper: float | None = None
    """Percent of matches that the paper's agent won."""

    @property
    def name(self) -> str:
        return f"{self.opponent}, tau+ {self.tau_plus:g}, tau- {self.tau_minus:g}"


TABLE_2 = (
    Trial("honest", 0.2, 0, 51.39),
    Trial("default", 0.2, 0, 52.13),
    Trial("default", 0.4, 0, 52.71),
    Trial("default", 0.6, 0, 54.51),
    Trial("default", 0.8, 0, 54.40),
    Trial("default", 1, 0, 54.63),
    Trial("default", 1.3, 0, 55.70),
    Trial("default", 1.6, 0, 56.55),
    Trial("default", 2, 0, 56.71),
    Trial("default", 2.5, 0, 56.45),
    Trial("default", 1.3, -0.2, 55.86),
    Trial("default", 1.3, -0.6, 55.01),
    Trial("default", 1.6, -0.2, 56.78),
    Trial("default", 1.6, -0.6, 55.78),
    Trial("default", 2, -0.2, 56.79),
    Trial("default", 2, -0.6, 56.82),
    Trial("half-time", 1.6, 0, 56.00),
    Trial("half-time", 1.6, -0.2, 56.82),
    Trial("half-time", 2, -0.2, 58.54),
    Trial("half-time", 2.5, -0.2, 58.31),
    Trial("half-time", 0, 0, 50.08),
)
CONTROLS = (
    Trial("honest", 0, 0),
    Trial("honest", 2.5, 0),
    Trial("default", 0, 0),
    *(Trial("half-time", tau_plus, 0) for tau_plus in (0.4, 1, 2.5, 5, 10)),
)
"""Rows that the paper lacks, and that its claims cannot be judged without."""


class Row(NamedTuple):
    trial: Trial
    won: Estimate
    """In percent."""
    bluffs_seen: float
    """By the time-aware agent, in an average match."""


def reproduce(
    trials: Sequence[Trial],
    matches: int = MATCHES,
    seed: int = 0,
    target: int = DEFAULT_TARGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
    reading: Reading = READINGS["default"],
) -> Iterator[Row]:
    """Every row is dealt the same cards, so rows differ by less than their intervals suggest."""
    parts = [
        range(matches)[n : n + _MATCHES_PER_TASK] for n in range(0, matches, _MATCHES_PER_TASK)
    ]
    answers = run_all(partial(_play, seed, target, reading), product(trials, parts), executor)
    for trial in trials:
        wins, bluffs = map(sum, zip(*islice(answers, len(parts))))
        if progress:
            progress(matches)
        yield Row(trial, proportion_interval(wins, matches).scaled(100), bluffs / matches)


def plot(rows: Sequence[Row], path: Path) -> None:
    """Wins against tau+, for the rows whose tau- is 0."""
    widest = max(trial.tau_plus for trial in TABLE_2)
    shown = sorted(row for row in rows if not row.trial.tau_minus and row.trial.tau_plus <= widest)
    with chart(path, "Matches of envido won by the time-aware agent, with tau- at 0") as axes:
        for index, opponent in enumerate(("default", "half-time", "honest")):
            ours = [row for row in shown if row.trial.opponent == opponent]
            taus, colour = [row.trial.tau_plus for row in ours], f"C{index}"
            means, widths = zip(*(row.won for row in ours))
            axes.errorbar(taus, means, widths, fmt="o-", color=colour, label=f"against {opponent}")
            paper = [(trial.tau_plus, trial.paper) for trial, _, _ in ours if trial.paper]
            axes.plot(*zip(*paper), "x:", color=colour)
        axes.plot([], [], "x:", color="grey", label="the paper's figures")
        axes.axhline(50, color="black", linewidth=0.6)
        axes.set(xlabel="tau+, added for each bluff seen", ylabel="matches won, %")
        axes.legend(frameon=False)


def _play(seed: int, target: int, reading: Reading, batch: tuple[Trial, range]) -> tuple[int, int]:
    """Matches won, and bluffs seen."""
    trial, numbers = batch
    steps, wins, bluffs = Steps(trial.tau_plus, trial.tau_minus), 0, 0
    for number in numbers:
        cards, ours, theirs = (Random(f"{seed}/{number}/{stream}") for stream in range(3))
        agent = HmmAgent(ours, steps, reading.tau_multiplies)
        players = agent, make_agent(trial.opponent, theirs, steps)
        match = Match(players, target, mano=number % 2, shows_refused=reading.sees_every_hand)
        wins += match.play(cards) == 0
        bluffs += agent.bluffs_seen
    return wins, bluffs
