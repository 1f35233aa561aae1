"""What can be wrong with a study that has the right shape."""

from __future__ import annotations

import re
from typing import Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.manners.manner import Problems
from baxter_poker.study.design import PRACTICE, Block, Dealing, Question, Study, When, WrittenDeal

_NAME = re.compile(r"[^\W\d_][\w-]{0,39}")
_MOST_HANDS, _MOST_CHIPS, _MOST_POINTS = 1000, 100_000, 11


def problems(study: Study) -> Problems:
    yield from _name_problems(["name"], [study.name])
    if not study.blocks:
        yield "blocks", "is empty; give at least one"
    for part, items in (("blocks", study.blocks), ("questions", study.questions)):
        keys = [f"{part}[{index}].name" for index in range(len(items))]
        yield from _name_problems(keys, [item.name for item in items])
    for key, block in study.blocks_by_key().items():
        yield from _under(key, _block_problems(block))
        if key != PRACTICE and block.name == PRACTICE:
            yield f"{key}.name", "is kept for the practice; choose another"
        if key != PRACTICE and block.hands % 2 and (block.deals or study.deals != Dealing.FRESH):
            yield f"{key}.hands", "must be even, so that a deal always has the button in one seat"
    for index, question in enumerate(study.questions):
        yield from _under(f"questions[{index}]", _question_problems(question, study))


def _under(key: str, found: Problems) -> Problems:
    return ((f"{key}.{part}", problem) for part, problem in found)


def _name_problems(keys: Sequence[str], names: Sequence[str]) -> Problems:
    for index, (key, name) in enumerate(zip(keys, names)):
        if not _NAME.fullmatch(name):
            yield key, "must be one word that starts with a letter, such as high-stakes"
        if name in names[:index]:
            yield key, f"repeats {name!r}; give each a name of its own"


def _block_problems(block: Block) -> Problems:
    if not 1 <= block.hands <= _MOST_HANDS:
        yield "hands", f"must be from 1 to {_MOST_HANDS}"
    if block.reliability is not None and not 0 <= block.reliability <= 1:
        yield "reliability", "must be from 0 to 1"
    stakes = block.stakes
    if stakes and not 0 < stakes.small_blind <= stakes.big_blind <= stakes.buy_in <= _MOST_CHIPS:
        yield (
            "stakes",
            f"must rise from small_blind to big_blind to buy_in, from 1 to {_MOST_CHIPS}",
        )
    if block.deals and len(block.deals) != block.hands:
        yield "deals", f"has {len(block.deals)} for {block.hands} hands; give one for each"
    for index, deal in enumerate(block.deals):
        yield from _under(f"deals[{index}]", _deal_problems(deal))


def _deal_problems(deal: WrittenDeal) -> Problems:
    dealt = ""
    for key, count in (("baxter", 2), ("person", 2), ("board", 5)):
        try:
            if len(parse_cards(getattr(deal, key))) != count:
                yield key, f"must have {count} cards"
            parse_cards(dealt := f"{dealt} {getattr(deal, key)}".strip())
        except InputError as error:
            yield key, f"is wrong: {error}"


def _question_problems(question: Question, study: Study) -> Problems:
    scale, points, choices = question.scale, question.points, question.choices
    if scale and choices:
        yield "choices", "cannot go with a scale; keep one of them"
    if points is not None and not (scale and 2 <= points <= _MOST_POINTS):
        yield "points", f"must be from 2 to {_MOST_POINTS}, and go with a scale"
    if scale and not (len(scale) == 2 or 2 < len(scale) == (points or len(scale)) <= _MOST_POINTS):
        yield "scale", f"must label its two ends, or each of up to {_MOST_POINTS} points"
    if len(scale) == 2 and any(label.isdigit() for label in scale):
        yield "scale", "has a number for a label; its points are numbered from 1, so use words"
    for key, labels in (("scale", scale), ("choices", choices)):
        if labels and not 2 <= len(set(labels) - {""}) == len(labels):
            yield key, "must have two or more, none empty and none repeated"
    longest = max((block.hands for block in study.blocks), default=1)
    if question.every != 1 and question.when is not When.AFTER_HAND:
        yield "every", "counts hands; use it with `when: after-hand`"
    if not 1 <= question.every <= longest:
        yield "every", f"must be from 1 to {longest}, the hands of the longest block"
