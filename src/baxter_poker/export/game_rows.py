"""A whole journal, as rows of each table."""

from __future__ import annotations

import re
from typing import Sequence

from baxter_poker.export.codebook import TABLES
from baxter_poker.export.hand_rows import Row, hand_rows, seconds_taken
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.interfaces.table_state import PromptKind
from baxter_poker.records.journal import DAMAGED, Event
from baxter_poker.study.design import When
from baxter_poker.study.roster import Status

_PASSES_FOR_A_VALUE = re.compile(r"(?=.*\d)[\d\s.,:/%$()eE+-]+|true|false", re.IGNORECASE)
_OF_A_BLOCK = ("block", "condition", "manner", "reliability", "embodiment")


class GameRows:
    """A void hand has no rows, nor has one that is unfinished or has a damaged line."""

    def __init__(self, name: str, events: Sequence[Event]) -> None:
        self.tables: dict[str, list[Row]] = {table: [] for table in TABLES}
        self.questions: dict[str, str] = {}
        """Each one's wording and choices, by its name."""
        settings, stakes = events[0]["settings"], events[0]["table"]["stakes"]
        self._game, self._pseudonym = Game(settings["game"]), settings["pseudonym"]
        self._stakes = self._stakes_of(stakes)
        self._whose: Row = {"game": name, "participant": self._pseudonym}
        self._block: Row = {}
        self._deals: list[int | None] = []
        self._participant: Row = {}
        self._question: Event = {}
        self._hand_is_whole = False
        self._events, self._dealt_from, self._asked = events, 0, 0
        for index, event in enumerate(events):
            self._take(index, event)
        if self._participant:
            self._participant["hands"] = len(self.tables["hands"])
            self._participant["restarts"] = sum(event["event"] == "resumed" for event in events)
            self.tables["participants"].append({**self._whose, **self._participant})

    def _take(self, index: int, event: Event) -> None:
        name = event["event"]
        if name == "study":
            self._whose.update(study=event["name"], participant=event["participant"])
            self._participant = {key: event[key] for key in ("simulated", "protocol")}
            self._participant.update(order=" ".join(event["order"]), status=Status.UNFINISHED.value)
        elif name == "consented":
            self._participant["consented_at"] = event["wall"]
        elif name == "left":
            self._participant.update(status=event["status"], ended_at=event["wall"])
        elif name == "visitor":
            self._whose["participant"] = f"{self._pseudonym}-{event['number']}"
        elif name == "block":
            self._block = {**{key: event[key] for key in _OF_A_BLOCK}, "hand_in_block": 0}
            self._stakes, self._deals = self._stakes_of(event["stakes"]), event["deals"]
        elif name == DAMAGED:  # it may have begun a block, or ended a hand
            self._block, self._question, self._hand_is_whole = {}, {}, False
        elif name == "hand":
            self._hand_is_whole = True
        elif name == "result":
            if self._hand_is_whole:
                self._add_hand(self._events[self._dealt_from : index + 1])
            self._dealt_from = index + 1
        elif name == "question":
            self._question = event
        elif name == "prompt":
            self._asked = index
        elif name == "answer" and self._question:
            self._add_answer(self._events[self._asked : index + 1])
            self._question = {}

    def _stakes_of(self, blinds: Event) -> Stakes:
        return Stakes(self._game, blinds["small_blind"], blinds["big_blind"])

    def _add_hand(self, events: Sequence[Event]) -> None:
        hand, decisions = hand_rows(events, self._stakes)
        if self._block:
            if "void" not in hand["intervention"]:  # or it was dealt afresh
                hand["deal"] = self._deals[self._block["hand_in_block"]]
            self._block["hand_in_block"] += 1
        self.tables["hands"].append({**self._whose, **self._block, **hand})
        self.tables["decisions"] += [{**self._whose, **self._block, **one} for one in decisions]

    def _add_answer(self, events: Sequence[Event]) -> None:
        prompt, said = events[0]["prompt"], events[-1]["value"]["choice"].strip()
        kind, when = PromptKind(prompt["kind"]), When(self._question["when"])
        values = {choice["name"].strip(): choice["least"] for choice in prompt["choices"]}
        row = {
            **self._whose,
            "question": self._question["name"],
            "when": when.value,
            "kind": kind.value,
            "skipped": not said,
            "asked_at": events[0]["wall"],
            "answered_at": events[-1]["wall"],
            "response_seconds": seconds_taken(events),
        }
        if self._block and when in (When.AFTER_HAND, When.AFTER_BLOCK):
            row.update(self._block, hand=self.tables["hands"][-1]["hand"])
        if kind is PromptKind.TEXT:
            row["text"] = f"'{said}" if _PASSES_FOR_A_VALUE.fullmatch(said) else said
        elif said:
            row.update(value=values[said], choice=said if kind is PromptKind.CHOICE else "")
        self.tables["answers"].append(row)
        labels = (f"{n} = {label}" for label, n in values.items() if label not in ("", str(n)))
        self.questions[row["question"]] = f"{prompt['text']} {'; '.join(labels)}".strip()
