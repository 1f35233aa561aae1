"""Choosing a command by its first word, and importing no other."""

from __future__ import annotations

import argparse
from importlib import import_module
from typing import Mapping, NoReturn, Sequence

from baxter_poker.errors import InputError, UnknownNameError

Words = Sequence[str]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def dispatch(path: Words, about: str, commands: Mapping[str, str], words: Words) -> int:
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
        return dispatch((*path, name), module.__doc__ or "", module.COMMANDS, rest)
    parser = Parser(prog=f"{prog} {name}", description=module.__doc__, allow_abbrev=False)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    module.configure(parser)
    return int(module.run(parser.parse_args(rest)) or 0)
