"""`baxter-poker`: finds the command, runs it, and turns errors into one line."""

from __future__ import annotations

import os
import sys
from typing import Sequence

from baxter_poker.cli.dispatch import dispatch
from baxter_poker.cli.output import say
from baxter_poker.errors import InputError, PokerError

COMMANDS = {
    "play": "play against a simulated Baxter",
    "calibrate": "find where the real table is, and measure the robot",
    "doctor": "check that a robot is ready, moving nothing",
    "decide": "ask a policy for one decision",
    "read": "read the cards and chips in pictures",
    "equity": "work out a hand's chance of winning",
    "arena": "play policies against each other",
    "league": "play every policy against every other",
    "exploit": "attack a policy with a local best response",
    "petri": "run, analyse, draw and convert Petri nets",
    "hands": "work out the results of hand histories",
    "train": "build a model",
    "score": "measure a model's accuracy",
    "reproduce": "repeat a paper's experiment",
    "truco": "play envido in the terminal",
    "replay": "go through a game's log, or export it",
    "soak": "play many simulated hands under random faults",
    "bench": "measure speed and memory",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status: 2 for bad input, 1 for any other failure."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    try:
        status = dispatch((), "Baxter plays Texas Hold'em.", COMMANDS, words)
        sys.stdout.flush()
    except PokerError as error:
        say(f"baxter-poker: {error}")
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
