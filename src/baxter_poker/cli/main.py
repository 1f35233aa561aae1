"""`baxter-poker`: imports only the command that is named, runs it, and turns errors into a line."""

from __future__ import annotations

import argparse
import errno
import os
import sys
from importlib import import_module
from typing import Mapping, NoReturn, Sequence

from baxter_poker.cli.output import warn
from baxter_poker.errors import InputError, PokerError, UnknownNameError
from baxter_poker.interrupts import plain_interrupts

COMMANDS = {
    "play": "play against a simulated Baxter, or with no robot",
    "layout": "write a table file for your own table and chips",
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
    "review": "say what each of a person's decisions cost",
    "train": "build a model",
    "score": "measure a model's accuracy",
    "reproduce": "repeat a paper's experiment",
    "truco": "play envido in the terminal",
    "replay": "go through a game's log",
    "reread": "read a bag's frames again, and compare",
    "export": "turn games into tables for analysis",
    "study": "prepare, rehearse and keep a study with people",
    "soak": "play many simulated hands under random faults",
    "bench": "measure speed and memory",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status: 2 for bad input, 1 for any other failure."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    try:
        with plain_interrupts():
            status = _dispatch((), "Baxter plays Texas Hold'em.", COMMANDS, words)
        sys.stdout.flush()
    except PokerError as error:
        warn(error)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has left, as `head` does
        _drop_the_output()
        return 141
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        warn(f"cannot write {error.filename or 'the output'}: {error.strerror}")
        _drop_the_output()
        return 1
    return status


def _drop_the_output() -> None:
    """Or Python would try it again on its way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(
    path: Sequence[str], about: str, commands: Mapping[str, str], words: Sequence[str]
) -> int:
    """A command's module has its name, and `configure` and `run`, or else more `COMMANDS`."""
    prog = " ".join(["baxter-poker", *path])
    if not words:
        raise InputError(f"`{prog}` needs a command; choose from {', '.join(commands)}")
    name, *rest = words
    if name in ("-h", "--help"):
        rows = (f"  {word:<11}{summary}" for word, summary in commands.items())
        print(f"usage: {prog} COMMAND [--help] ...\n\n{about}\n", *rows, sep="\n")
        return 0
    if name not in commands:
        raise UnknownNameError("command", name, commands)
    module = import_module(".".join(["baxter_poker.cli", *path, name]))
    if hasattr(module, "COMMANDS"):
        return _dispatch((*path, name), module.__doc__ or "", module.COMMANDS, rest)
    parser = _Parser(prog=f"{prog} {name}", description=module.__doc__, allow_abbrev=False)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    module.configure(parser)
    return int(module.run(parser.parse_args(rest)) or 0)
