"""Means and shares, with 95% intervals."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple, Sequence

Z95 = 1.959964

_FIRST_T95 = (inf, 12.7062, 4.3027, 3.1824)


class Estimate(NamedTuple):
    mean: float
    ci95: float
    """Half the width of the interval."""

    def scaled(self, factor: float) -> Estimate:
        return Estimate(self.mean * factor, self.ci95 * abs(factor))

    def __format__(self, spec: str) -> str:
        return f"{self.mean:{spec}} ± {self.ci95:{spec.lstrip('+')}}"


@dataclass
class Tally:
    """The mean of independent samples that are not kept. Tallies add with `+`."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    def estimate(self) -> Estimate:
        mean = self.total / self.count
        return Estimate(mean, _half_width(self.squares - mean * self.total, self.count))


def mean_interval(samples: Sequence[float]) -> Estimate:
    """Student's interval, which is infinite for a single sample."""
    return Tally(len(samples), sum(samples), sum(sample * sample for sample in samples)).estimate()


def ratio_interval(totals: Sequence[float], sizes: Sequence[float]) -> Estimate:
    """The mean per unit, from independent batches of unequal size: chips and hands, say."""
    mean = sum(totals) / sum(sizes)
    spread = sum((total - mean * size) ** 2 for total, size in zip(totals, sizes))
    return Estimate(mean, _half_width(spread, len(sizes)) * len(sizes) / sum(sizes))


def proportion_interval(successes: float, trials: int) -> Estimate:
    """The plain share, with the width of Wilson's interval, which stays above 0 at the ends."""
    share = successes / trials
    spread = sqrt(share * (1 - share) * trials + Z95**2 / 4)
    return Estimate(share, Z95 * spread / (trials + Z95**2))


def _half_width(squared_deviations: float, count: int) -> float:
    if count < 2:
        return inf
    return _t95(count - 1) * sqrt(max(squared_deviations, 0) / (count - 1) / count)


def _t95(freedom: int) -> float:
    """Student's t by Fisher's expansion, right to 0.1%, which spares a dependency on SciPy."""
    if freedom < len(_FIRST_T95):
        return _FIRST_T95[freedom]
    return Z95 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3 + 1.5895 / freedom**4
