"""A study, put in charge of a referee."""

from __future__ import annotations

from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.robot import Clock
from baxter_poker.interfaces.study import ScreenPlay
from baxter_poker.manners.performer import Performer
from baxter_poker.referee.game import Referee
from baxter_poker.referee.roles import Crew, Desk
from baxter_poker.study.programme import deck_for
from baxter_poker.study.roster import read_enrolment
from baxter_poker.study.session import Session
from baxter_poker.study.stage import Stage
from baxter_poker.study.venue import Venue
from baxter_poker.table.layout import Table
from baxter_poker.virtual.cards import BEAT_SECONDS, VirtualCards
from baxter_poker.virtual.chips import VirtualChips
from baxter_poker.wiring.settings import ChipKind, Dealer, Settings
from baxter_poker.wiring.topics import BEARING, SCREEN_PLAY, STUDY_PROGRESS, Bus


def robot_venue(table: Table, settings: Settings) -> Venue:
    deals, looks = settings.dealer is Dealer.BAXTER, settings.reads_the_table
    return Venue(table, True, True, settings.chips is ChipKind.REAL, deals, looks)


def set_up_study(
    referee: Referee, bus: Bus, clock: Clock, venue: Venue, new_simulator: bool = False
) -> Session:
    """For the participant in whose folder the referee keeps its journal."""
    roles, on_the_page = referee.roles, bus.publisher(SCREEN_PLAY)
    enrolment = read_enrolment(roles.journal.path.parent)
    cards = VirtualCards(
        Desk(referee.game, roles.prompter, roles.announcer, roles.journal),
        deck_for(enrolment),
        lambda _, hole: on_the_page(ScreenPlay(True, tuple(map(repr, hole)))),
        lambda: clock.sleep_until(clock.now() + BEAT_SECONDS),
    )

    def crew_for(here: Venue) -> Crew:
        on_the_page(ScreenPlay(robot_sits_out=here != venue))
        if here == venue:
            return Crew(roles.reader, roles.dealer, roles.cashier)
        return Crew(cards, cards, VirtualChips())

    rng = enrolment.rng("manner")
    performer = Performer(roles.announcer, roles.journal, clock, rng, bus.publisher(BEARING))
    stage = Stage(referee, performer, enrolment.protocol, venue, crew_for)
    session = Session(referee, stage, enrolment, bus.publisher(STUDY_PROGRESS))
    if new_simulator and roles.journal.replaying:
        roles.orders.give(Order(OrderKind.LAY_AGAIN))
    return session
