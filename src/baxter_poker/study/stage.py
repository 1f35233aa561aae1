"""Setting the referee, the table and Baxter's manner to each block's condition."""

from __future__ import annotations

from typing import Callable

import msgspec

from baxter_poker.holdem.betting import Stakes
from baxter_poker.interfaces.orders import OrderKind, OverruledError
from baxter_poker.manners.manner import Manner
from baxter_poker.manners.performer import Performer
from baxter_poker.referee.game import Referee
from baxter_poker.referee.roles import Crew
from baxter_poker.study.design import Block, Embodiment, Protocol
from baxter_poker.study.programme import Round
from baxter_poker.study.venue import Venue


class Stage:
    def __init__(
        self,
        referee: Referee,
        performer: Performer,
        protocol: Protocol,
        venue: Venue,
        crew_for: Callable[[Venue], Crew],
    ) -> None:
        self._referee, self._performer, self._protocol = referee, performer, protocol
        self._venue, self._crew_for = venue, crew_for
        self._here, self._in_a_hand = Venue(venue.table), False
        referee.roles = referee.roles._replace(demeanour=performer)
        referee.roles.orders.delegated[OrderKind.LAY_AGAIN] = self._lay_again

    def set_for(self, one: Round) -> None:
        """Every block starts with new stacks, so that none inherits a lead from the last."""
        block, game, table = one.block, self._referee.game, self._venue.table
        self._here = here = self._venue.for_block(block)
        manner, stakes = self._manner(block), block.stakes or table.stakes
        chip = table.chips.smallest if here.real_chips or not block.stakes else 1
        blinds = {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind}
        game.stakes = Stakes(game.stakes.game, stakes.small_blind, stakes.big_blind, chip=chip)
        game.policy, game.buy_in = block.policy, stakes.buy_in
        game.buy_in_again()
        self._referee.employ(self._crew_for(here))
        self._performer.adopt(manner, still=not here.has_robot)
        self._referee.roles.announcer.update(log=())
        self._referee.roles.journal.write(
            "block",
            block=one.number,
            condition=block.name,
            manner=block.manner,
            reliability=manner.tell and manner.tell.reliability,
            embodiment=Embodiment.ROBOT if here.has_robot else Embodiment.SCREEN,
            stakes=blinds,
            deals=[None if here.real_cards else deal.number for deal in one.deals],
        )

    def play_hand(self) -> None:
        self._in_a_hand = True
        self._referee.play_hand()
        self._in_a_hand = False

    def strike(self) -> None:
        self._performer.adopt(Manner(), still=True)

    def _manner(self, block: Block) -> Manner:
        manner = self._protocol.manners[block.manner]
        if manner.tell is None or block.reliability is None:
            return manner
        tell = msgspec.structs.replace(manner.tell, reliability=block.reliability)
        return msgspec.structs.replace(manner, tell=tell)

    def _lay_again(self) -> None:
        """A simulator that was killed took its cards and chips with it."""
        game = self._referee.game
        if self._here.has_robot:
            game.start_over(game.new_stacks or game.stacks, "The table is laid again")
            if self._in_a_hand:
                raise OverruledError("the simulator was started again")
