"""Each table's columns, in order, with their types and meanings."""

from typing import Dict, Tuple

from baxter_poker.interfaces.table_state import PEOPLE

Columns = Dict[str, Tuple[str, str]]

_WHOSE: Columns = {
    "game": ("text", "The folder of the game's journal"),
    "study": ("text", "The study's name; empty outside a study"),
    "participant": ("text", "Their id, or outside a study the game's pseudonym"),
}
_BLOCK: Columns = {
    "block": ("integer", "The block's place in this participant's order, from 1; 0 is practice"),
    "condition": ("text", "The block's name in the study file, or practice"),
}
_HAND: Columns = {
    "hand": ("integer", "Counted through the game from 1, as in hands.phhs"),
    "hand_in_block": ("integer", "Counted through the block from 1"),
}
_CONDITION: Columns = {
    "policy": ("text", "What chose Baxter's actions"),
    "manner": ("text", "What chose Baxter's cues"),
    "reliability": ("number", "How often the tell followed the cards and not a coin, 0 to 1"),
    "embodiment": ("text", "robot or screen; empty outside a study"),
    "betting": ("text", "limit or no-limit"),
    "small_blind": ("integer", "In chips"),
    "big_blind": ("integer", "In chips"),
}
_INTERVENTIONS = (
    "Any of restart, void, misdeal, help, stop (of the arms, until resumed), and the operator's "
    "correct, stacks and pause, joined by spaces"
)
_STRENGTH = "Share of the pot won against a random hand, 0 to 1, with a standard error under 0.03"
_SEATS = "baxter or person; with several people, also person2 or person3"
_OF_A_PERSON = {
    "stack": "integer",
    "cards": "text",
    "strength": "number",
    "net": "integer",
    "net_bb": "number",
}
_TIME = "ISO 8601 in UTC; empty if the journal has no time of day"
_SECONDS = "By the wall clock, or else by robot time; empty if the game restarted meanwhile"

TABLES: Dict[str, Columns] = {
    "hands": {
        **_WHOSE,
        **_BLOCK,
        **_HAND,
        **_CONDITION,
        "deal": (
            "integer",
            "The same for hands that were dealt alike; empty for a fresh deal. Matched deals are "
            "numbered for each participant, and written ones within their own block",
        ),
        "started_at": ("time", f"Of the deal. {_TIME}"),
        "ended_at": ("time", f"Of the result. {_TIME}"),
        "button": ("text", _SEATS),
        "baxter_stack": ("integer", "Chips before the blinds"),
        "person_stack": ("integer", "Chips before the blinds"),
        "baxter_cards": ("text", "Such as As Td"),
        "person_cards": ("text", "Empty for real cards that were never shown"),
        "board": ("text", "As far as it was dealt"),
        "baxter_strength": ("number", f"Before the flop. {_STRENGTH}"),
        "person_strength": ("number", f"Before the flop. {_STRENGTH}"),
        "cues": ("text", "Baxter's cue on each street that had a decision, joined by spaces"),
        "last_street": ("text", "preflop, flop, turn or river"),
        "showdown": ("boolean", "FALSE if a fold ended the hand"),
        "pot": ("integer", "Chips put in by all seats"),
        "person_net": ("integer", "Chips that the person won; negative if they lost"),
        "person_net_bb": ("number", "The same in big blinds"),
        "intervention": ("text", f"Since the result before. {_INTERVENTIONS}"),
        **{
            f"{seat}_{column}": (
                kind,
                f"As person_{column}; empty if they were not dealt in",
            )
            for seat in PEOPLE[1:]
            for column, kind in _OF_A_PERSON.items()
        },
    },
    "decisions": {
        **_WHOSE,
        **_BLOCK,
        **_HAND,
        **_CONDITION,
        "decision": ("integer", "Counted through the hand from 1, over all seats"),
        "seat": ("text", f"Who decided: {_SEATS}"),
        "street": ("text", "preflop, flop, turn or river"),
        "cards": ("text", "Of who decided; empty for real cards that were never shown"),
        "board": ("text", "As it was then"),
        "strength": ("number", f"Of those cards on that board. {_STRENGTH}"),
        "baxter_strength": ("number", "The same for Baxter's cards; it is what a tell follows"),
        "cue": ("text", "What Baxter was showing: the cue's name, or else its face"),
        "face": ("text", "On the LCD; empty if the manner left it to the game"),
        "gaze": ("text", "person, cards or away; empty if the manner left it to the game"),
        "words": ("text", "What Baxter had said with the cue"),
        "tempo": ("number", "The arms' share of their usual speed"),
        "pot": ("integer", "Chips in it before the decision, this street's bets included"),
        "to_call": ("integer", "Chips that a call would add"),
        "action": ("text", "fold, check, call, bet or raise"),
        "amount": ("integer", "Chips added by a call, or the street's total after a bet or raise"),
        "asked_at": ("time", f"When the turn began. {_TIME}"),
        "decided_at": ("time", _TIME),
        "response_seconds": ("number", f"From the one to the other. {_SECONDS}"),
        "intervention": ("text", f"Since the decision before. {_INTERVENTIONS}"),
    },
    "answers": {
        **_WHOSE,
        **_BLOCK,
        **_HAND,
        "question": ("text", "Its name in the study file"),
        "when": ("text", "start, after-hand, after-block or end. Only the middle two have a block"),
        "kind": ("text", "scale, choice or text"),
        "skipped": ("boolean", "TRUE if the participant gave no answer"),
        "value": ("integer", "The point on a scale, or the place of a choice, from 1"),
        "choice": ("text", "The choice that was made"),
        "text": ("text", "Free text. What could pass for a formula, number or date starts with '"),
        "asked_at": ("time", _TIME),
        "answered_at": ("time", _TIME),
        "response_seconds": ("number", f"From the one to the other. {_SECONDS}"),
    },
    "participants": {
        **_WHOSE,
        "order": ("text", "Their conditions in order, joined by spaces"),
        "status": ("text", "completed, ended early or unfinished"),
        "simulated": ("text", "How a simulated participant played; empty for a person"),
        "protocol": ("text", "A digest of the study and its manners. It differs after an edit"),
        "consented_at": ("time", _TIME),
        "ended_at": ("time", _TIME),
        "hands": ("integer", "Finished, the practice included"),
        "restarts": ("integer", "Times that the game was continued from its journal"),
    },
}
