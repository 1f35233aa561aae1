"""One measured figure, and the target that it is held to."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float | None
    """None if it could not be measured, as when a peer is not installed. `note` then says why."""
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def met(self) -> bool | None:
        """None where there is no target, or no value."""
        if self.value is None or (self.at_least is None and self.at_most is None):
            return None
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not (too_low or too_high)


def peak_megabytes() -> float:
    """Of this process alone. `getrusage` would count that of the one it was started from."""
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024 / 1e6
