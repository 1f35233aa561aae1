"""What a study is run on, and what of it cannot be done there."""

from __future__ import annotations

from typing import NamedTuple

from baxter_poker.manners.manner import Problems
from baxter_poker.study.design import Block, Embodiment, Study
from baxter_poker.table.layout import Table


class Venue(NamedTuple):
    table: Table
    has_robot: bool = False
    real_cards: bool = False
    real_chips: bool = False
    baxter_deals: bool = False
    reads_the_table: bool = False

    def for_block(self, block: Block) -> Venue:
        leaves_the_robot = self.has_robot and block.embodiment is Embodiment.SCREEN
        return Venue(self.table) if leaves_the_robot else self

    def __str__(self) -> str:
        """All that a journal can be continued only with."""
        facts = {
            "a robot": self.has_robot,
            "no robot": not self.has_robot,
            "real cards": self.real_cards,
            "real chips": self.real_chips,
            "--dealer baxter": self.baxter_deals,
            "--no-screen": self.reads_the_table and not self.baxter_deals,
        }
        return ", ".join(filter(facts.get, facts))


def venue_problems(study: Study, venue: Venue) -> Problems:
    buy_in, chip = venue.table.stakes.buy_in, venue.table.chips.smallest
    for key, block in study.blocks_by_key().items():
        here, stakes = venue.for_block(block), block.stakes
        if block.embodiment is Embodiment.ROBOT and not here.has_robot:
            yield f"{key}.embodiment", "needs a robot; play in a simulator or on a real one"
        if block.deals and here.real_cards:
            yield f"{key}.deals", "need virtual cards; add `embodiment: screen`, or use --sim none"
        if stakes and here.real_chips and stakes.buy_in != buy_in:
            yield f"{key}.stakes.buy_in", f"must be the table's {buy_in}, or use --chips virtual"
        if stakes and here.real_chips and (stakes.small_blind % chip or stakes.big_blind % chip):
            yield f"{key}.stakes", f"cannot be paid in chips of {chip}; use multiples of that"
