from baxter_poker.histories.ledger import decisions
from baxter_poker.histories.writer import format_hand
from baxter_poker.holdem.hand import Hand, Phase


def views_at_the_table(played):
    """What the referee showed each seat with known cards, found by playing the hand again."""
    hand = Hand(played.stakes, played.starting_stacks)
    hand.holes = played.holes
    for move in played.moves:
        while hand.phase is Phase.DEALING:
            hand.deal_board(played.board[len(hand.board) :][: hand.cards_due])
        if hand.holes[move.seat]:
            yield hand.view(), move.action
        hand.act(move.action)


def test_a_history_gives_each_seat_the_view_that_the_referee_gave(read, random_hands):
    records, _ = read(
        "".join(format_hand(hand, 1, ["P"] * len(hand.stacks)) for hand in random_hands)
    )
    assert len(records) == len(random_hands)
    for record, hand in zip(records, random_hands):
        found, expected = list(decisions(record.play)), list(views_at_the_table(hand))
        if 0 in hand.stacks:  # short all-ins have fine print that a ledger leaves to the house
            found, expected = (
                [(view._replace(options=view.options.to_call), action) for view, action in turns]
                for turns in (found, expected)
            )
        assert found == expected
