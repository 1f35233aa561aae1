"""Saying aloud what the LCD says, with espeak-ng."""

from __future__ import annotations

import shutil
import subprocess
import threading

from baxter_poker.errors import InputError

PROGRAM = "espeak-ng"


def find_speech_program() -> str:
    if (program := shutil.which(PROGRAM)) is None:
        raise InputError(f"speech needs {PROGRAM}; install it, or leave speech off")
    return program


class Voice:
    """It never holds the game up: of what comes while it speaks, only the last is said."""

    def __init__(self) -> None:
        self._program = find_speech_program()
        self._changed = threading.Event()
        self._text = self._remark = ""
        threading.Thread(target=self._speak, daemon=True).start()

    def say(self, text: str, remark: str = "") -> None:
        """A manner's `remark` is part of a study, so it is kept until it has been said."""
        if remark or (text and text != self._text):
            self._text, self._remark = text, remark or self._remark
            self._changed.set()

    def _speak(self) -> None:
        while self._changed.wait():
            self._changed.clear()
            words, self._remark = f"{self._remark} {self._text}".strip(), ""
            # On standard input, where no text can pass for an option.
            subprocess.run([self._program, "--stdin"], input=words.encode(), capture_output=True)
