"""`baxter-poker`: finds the command, runs it, and turns errors into one line."""

from __future__ import annotations

import os
import sys
from typing import Sequence

from baxter_poker.cli.dispatch import Command, dispatch
from baxter_poker.errors import InputError, PokerError

COMMANDS = {
    "play": Command("play", "play against a simulated Baxter"),
    "calibrate": Command("calibrate", "find where the real table is, and measure the robot"),
    "doctor": Command("doctor", "check that a robot is ready, moving nothing"),
    "decide": Command("decide", "ask a policy for one decision"),
    "read": Command("read", "read the cards and chips in pictures"),
    "equity": Command("equity", "work out a hand's chance of winning"),
    "arena": Command("arena", "play policies against each other"),
    "league": Command("league", "play every policy against every other"),
    "exploit": Command("exploit", "attack a policy with a local best response"),
    "petri": Command("petri", "run, analyse, draw and convert Petri nets"),
    "hands": Command("hands", "work out the results of hand histories"),
    "train": Command("train", "build a model"),
    "score": Command("score", "measure a model's accuracy"),
    "reproduce": Command("reproduce", "repeat a paper's experiment"),
    "truco": Command("truco", "play envido in the terminal"),
    "replay": Command("replay", "go through a game's log, or export it"),
    "soak": Command("soak", "play many simulated hands under random faults"),
    "bench": Command("bench", "measure speed and memory"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status: 2 for bad input, 1 for any other failure."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    try:
        status = dispatch("baxter-poker", "Baxter plays Texas Hold'em.", COMMANDS, words)
        sys.stdout.flush()
    except PokerError as error:
        print(f"baxter-poker: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
