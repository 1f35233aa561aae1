"""A manner, and the file that describes one."""

from pathlib import Path
from random import Random
from typing import Callable, Iterator, Optional, Tuple

from msgspec import Struct

from baxter_poker.display.expressions import EXPRESSIONS
from baxter_poker.errors import UnknownNameError
from baxter_poker.files import DATA, read_text
from baxter_poker.interfaces.bearing import SLOWEST_TEMPO, Gaze
from baxter_poker.yaml_file import Document, TextLoader, naming

VERSION = 1
SHIPPED = {path.stem: path for path in sorted((DATA / "manners").glob("*.yaml"))}

_MAX_BYTES = 16_000
_LONGEST_THOUGHT_SECONDS = 30
_MOST_LETTERS = 80  # which the LCD shows whole

Problems = Iterator[Tuple[str, str]]


class _Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A mapping in the file."""


class Cue(_Section, frozen=True):
    """All that Baxter shows at one time."""

    name: str = ""
    """What the records call it, where its face does not tell it from the others."""
    face: str = ""
    gaze: Gaze = Gaze.USUAL
    words: Tuple[str, ...] = ()
    """One of them is said."""
    thinking_seconds: Tuple[float, float] = (0.0, 0.0)
    """The least and the most, with the policy's own time counted in."""
    tempo: float = 1.0

    @property
    def label(self) -> str:
        return self.name or self.face or "usual"


class Tell(_Section, frozen=True):
    strong: Cue
    weak: Cue
    reliability: float
    """How often the cue follows the cards. The rest of the time a coin chooses it."""
    strong_from: float = 0.5
    """The equity against a random hand at which cards count as strong."""


class Manner(_Section, frozen=True):
    version: int = VERSION
    usual: Cue = Cue()
    tell: Optional[Tell] = None
    won: Optional[Cue] = None
    lost: Optional[Cue] = None

    def cue_for(self, equity: Callable[[], float], rng: Random) -> Cue:
        """For one street. A manner with no tell never asks how good the cards are."""
        if self.tell is None:
            return self.usual
        follows_the_cards = rng.random() < self.tell.reliability
        strong = equity() >= self.tell.strong_from if follows_the_cards else rng.random() < 0.5
        return self.tell.strong if strong else self.tell.weak

    def cue_after(self, net: int) -> Cue:
        return (self.won if net > 0 else self.lost if net < 0 else None) or self.usual


def load_manner(name: str, folder: Path = Path()) -> Manner:
    """One that ships, or a `.yaml` file, whose path may start from `folder`."""
    if name not in SHIPPED and not name.lower().endswith((".yaml", ".yml")):
        raise UnknownNameError("manner", name, (*SHIPPED, "FILE.yaml"))
    path = SHIPPED.get(name) or folder / Path(name).expanduser()
    with naming(path):
        text = read_text(path, _MAX_BYTES)
        document = Document(text, "a manner", "the manner in docs/studies.md", TextLoader)
        document.refuse_other_versions(VERSION)
        manner = document.convert(document.content, Manner, _Section)
        document.refuse_any(_problems(manner))
    return manner


def _problems(manner: Manner) -> Problems:
    cues = {"usual": manner.usual, "won": manner.won, "lost": manner.lost}
    if tell := manner.tell:
        cues.update({"tell.strong": tell.strong, "tell.weak": tell.weak})
        for key in ("reliability", "strong_from"):
            if not 0 <= getattr(tell, key) <= 1:
                yield f"tell.{key}", "must be from 0 to 1"
        if tell.strong.label == tell.weak.label:
            yield "tell.weak", "cannot be told from tell.strong in the records; give it a name"
    for key, cue in cues.items():
        if cue:
            yield from ((f"{key}.{part}", problem) for part, problem in _cue_problems(cue))


def _cue_problems(cue: Cue) -> Problems:
    if cue.face and cue.face not in EXPRESSIONS:
        yield "face", f"is an {UnknownNameError('face', cue.face, EXPRESSIONS)}"
    least, most = cue.thinking_seconds
    if not 0 <= least <= most <= _LONGEST_THOUGHT_SECONDS:
        yield "thinking_seconds", f"must be [least, most], from 0 to {_LONGEST_THOUGHT_SECONDS}"
    if not SLOWEST_TEMPO <= cue.tempo <= 1:
        yield "tempo", f"must be from {SLOWEST_TEMPO} to 1; a manner can only slow the arms"
    for index, words in enumerate(cue.words):
        if len(words) > _MOST_LETTERS:
            yield f"words[{index}]", f"is too long for the LCD; keep it to {_MOST_LETTERS} letters"
