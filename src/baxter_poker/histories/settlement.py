"""Who wins what in a PHH hand, which tells the cards and bets but not the payout."""

from __future__ import annotations

from collections import Counter
from functools import partial
from operator import sub
from typing import Callable, NamedTuple, Sequence

import treys

from baxter_poker.histories.phh_actions import Table
from baxter_poker.histories.record import BadHandError
from baxter_poker.holdem.betting import BOARD_SIZES
from baxter_poker.holdem.cards import DECK, Cards
from baxter_poker.holdem.pots import Pot, form_pots

_ROUNDING = 0.02
"""Chips by which a recorded third of a pot may differ from the exact one."""
_UNSEEN = 9999
"""The rank of cards that were neither mucked nor shown: behind any hand, of which 1 is the best."""

# Our own evaluator takes as long to start as treys needs for the showdowns of 50,000 hands.
_EVALUATOR = treys.Evaluator()
_TREYS_CARDS = [treys.Card.new(repr(card)) for card in DECK]


class Settlement(NamedTuple):
    net: Sequence[float]
    doubt: str = ""
    rake: float = 0
    """Chips that the recorded gains lack."""


def settle(
    table: Table,
    antes_apart: bool,
    recorded: Sequence[float] | None,
    known_finished: bool,
    chip: int,
) -> Settlement:
    """Each seat's gain, from the actions.

    Houses differ over a pot that does not divide evenly, and the format has no field for that
    rule. The `recorded` gains only choose among the usual ones, and check the result.
    """
    paid = list(map(sub, table.ledger.starting_stacks, table.ledger.stacks))
    folded = table.ledger.folded
    if folded.count(False) == 1:
        prizes = [Pot(sum(paid), (folded.index(False),))]
    else:
        prizes = _prizes(table, paid, antes_apart, known_finished)
    usual = _net(prizes, paid, partial(_odd_chips_to_first, chip=chip))
    if recorded is None or recorded == usual:
        return Settlement(usual)
    for rule in (_exactly, _odd_chips_one_each):
        net = _net(prizes, paid, rule)
        if all(abs(ours - theirs) < _ROUNDING for ours, theirs in zip(net, recorded)):
            return Settlement(net)
    if sum(recorded) > _ROUNDING:
        raise BadHandError("it does not add up: it finishes with more chips than it started with")
    winners = {seat for prize in prizes for seat in prize.seats}
    differences = enumerate(map(sub, usual, recorded))
    if all(short >= 0 if seat in winners else short == 0 for seat, short in differences):
        return Settlement(usual, rake=-sum(recorded))
    return Settlement(usual, "its finishing_stacks differ; the result follows the actions")


def _net(
    prizes: Sequence[Pot], paid: Sequence[int], rule: Callable[[int, int], Sequence[float]]
) -> list[float]:
    net: list[float] = [-chips for chips in paid]
    for amount, winners in prizes:
        for seat, share in zip(winners, rule(amount, len(winners)) if winners[1:] else [amount]):
            net[seat] += share
    return net


def _odd_chips_one_each(amount: int, ways: int) -> list[int]:
    return [amount // ways + (place < amount % ways) for place in range(ways)]


def _odd_chips_to_first(amount: int, ways: int, chip: int = 1) -> list[int]:
    share = amount // (ways * chip) * chip
    return [amount - share * (ways - 1)] + [share] * (ways - 1)


def _exactly(amount: int, ways: int) -> list[float]:
    return [amount / ways] * ways


def _prizes(table: Table, paid: list[int], antes_apart: bool, finished: bool) -> list[Pot]:
    """What each set of winners shares, over all the pots and boards."""
    contenders = [seat for seat, out in enumerate(table.ledger.folded) if not out]
    # Antes kept apart all go to the main pot, as when the big blind antes for the whole table.
    apart = table.ledger.antes if antes_apart else [0] * len(paid)
    main, *sides = form_pots([chips - ante for chips, ante in zip(paid, apart)], contenders)
    boards = _boards(table) if len(set(contenders) - set(table.mucked)) > 1 else [()]
    prizes: Counter[tuple[int, ...]] = Counter()
    for amount, seats in [Pot(main.amount + sum(apart), main.seats), *sides]:
        for board, part in zip(boards, _odd_chips_to_first(amount, len(boards))):
            prizes[_winners(table, seats, board, finished)] += part
    return [Pot(amount, winners) for winners, amount in prizes.items()]


def _boards(table: Table) -> list[Cards]:
    """The board, or each of them if what was left of it after an all-in was run again."""
    cards = tuple([card for card in table.board if card is not None])
    if len(cards) < len(table.board):
        raise BadHandError("its showdown cannot be judged: a card of the board is unknown")
    shared = max((BOARD_SIZES[street] for _, street, _, _ in table.ledger.turns[-1:]), default=0)
    run = 5 - shared
    if len(cards) == 5:
        return [cards]
    if len(cards) < 5:
        raise BadHandError("it is cut off: the actions stop before the river")
    if not run or (len(cards) - shared) % run:
        raise BadHandError(f"it does not add up: the board has {len(cards)} cards")
    return [cards[:shared] + cards[start : start + run] for start in range(shared, len(cards), run)]


def _winners(table: Table, seats: Sequence[int], board: Cards, finished: bool) -> tuple[int, ...]:
    claimants = [seat for seat in seats if seat not in table.mucked]
    if len(claimants) <= 1:
        # If all of them mucked, the last to do so had already won this pot.
        return tuple(claimants) or (max(seats, key=table.mucked.index),)
    holes = table.holes
    ranks = [_rank(holes[seat] + board) if holes[seat] else _UNSEEN for seat in claimants]
    silent = any(not holes[seat] and seat not in table.showed for seat in claimants)
    best = min(ranks)
    if best == _UNSEEN or (silent and not finished):
        raise BadHandError("it is cut off, or its showdown cannot be judged: cards are not shown")
    return tuple([seat for seat, rank in zip(claimants, ranks) if rank == best])


def _rank(cards: Cards) -> int:
    return int(_EVALUATOR.evaluate([_TREYS_CARDS[card] for card in cards], []))
