"""A table with no physics, on which the referee can play hundreds of hands in a second."""

from collections import Counter, defaultdict, deque
from datetime import datetime
from random import Random

import pytest

from baxter_poker.dialogue.gestures import ROOM
from baxter_poker.holdem.cards import DECK
from baxter_poker.interfaces.goals import Aim, Attempt, Skill, Vector
from baxter_poker.interfaces.observations import Glance, LooseChip, Reading
from baxter_poker.interfaces.parts import Parts
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.records.journal import JOURNAL_FILE, read_journal
from baxter_poker.table.chips import bank_float, fewest, stock, worth
from baxter_poker.table.loading import load_table
from baxter_poker.table.spots import Area
from baxter_poker.wiring.game import set_up_game
from baxter_poker.wiring.settings import Dealer, Settings


class PaperTable:
    """Cameras, arms, person and clock at once. The person chooses at random."""

    def __init__(self, table, folder, settings):
        self.table, self.folder, self.settings = table, folder, settings
        self.rng = Random(settings.seed)
        self.states, self.goals, self.answers = [], [], deque()
        self.deals, self.views, self.receipts = {}, [], ()
        self.piles = Counter()
        self.holding, self.miss = None, Vector(0.001, 0, 0)
        self.doubts = deque()
        self.help_answer = "retry"
        self._asked = 0
        folder.mkdir(exist_ok=True)
        self._add_to_stacks(stock(table.chips, table.stakes.buy_in))

    def play(self, player=None):
        seats = self.settings.people + 1
        player = player or PolicyPlayer(self.settings.game, Random(0), seats=seats)
        parts = Parts(self, self, player, self, self, self, lambda: datetime(2026, 1, 1))
        set_up_game(parts, self.table, self.settings, self.folder).play()
        return self

    def now(self):
        return float(len(self.goals))

    def sleep_until(self, moment):
        raise AssertionError("the referee is waiting for an answer that will never come")

    def perform(self, goal, on_status):
        self.before_each_goal()
        self.goals.append(goal)
        if goal.skill is Skill.PICK:
            assert self.holding is None
            assert goal.level == self.piles[goal.spot] - 1
            self.holding = goal.spot
            self.piles[goal.spot] -= 1
        elif goal.skill is Skill.PLACE:
            assert goal.level == self.piles[goal.spot] < self.table.chips.tallest_stack
            self.holding = None
            self.piles[goal.spot] += 1
        camera = self.holding if (goal.skill, goal.spot) == (Skill.AIM, Area.HELD) else goal.spot
        camera = Area.BOARD if goal.skill is Skill.STAND_BACK else camera
        return Attempt(Aim(camera, (Vector(0, 0, 1),) * 5))

    def fail_once(self, skill, spot, attempt):
        perform, failures = self.perform, [attempt]

        def fallible(goal, on_status):
            fails = failures and (goal.skill, goal.spot) == (skill, spot)
            return failures.pop() if fails else perform(goal, on_status)

        self.perform = fallible

    def before_each_goal(self):
        pass

    def locate(self, aim, chip):
        return self.miss

    def brief(self, view):
        self.views.append(view)

    def report(self, receipts):
        self.receipts = receipts.latest

    def listen(self, hear):
        self.hear = hear

    def read(self, look):
        if self.doubts:
            return Reading(doubt=self.doubts.popleft())
        cards = self.lying[look.aim.camera][: len(look.aim.places)]
        return Reading(tuple(cards), (1.0,) * len(cards))

    def tell(self, state):
        self.states.append(state)
        number = state.chore.number or state.prompt.number
        if number > self._asked:
            self._asked = number
            self.answers.append(
                self._do(state) if state.chore.number else self._choose(state.prompt)
            )

    def next_answer(self):
        return self.answers.popleft() if self.answers else None

    def events(self, name):
        return [e for e in read_journal(self.folder / JOURNAL_FILE) if e["event"] == name]

    def _choose(self, prompt):
        if prompt.kind == "help":
            return Answer(prompt.number, self.help_answer)
        choice = self.rng.choice(prompt.choices)
        return Answer(prompt.number, choice.name, self.rng.randint(choice.least, choice.most))

    def _do(self, state):
        kind = state.chore.kind
        at_the_front = kind in ("bet", "gather", "board", "muck", "show")
        away = (Skill.REST, *[Skill.STAND_BACK] * at_the_front)
        assert self.goals[-1].skill in away, "the arms and the person take turns"
        if kind == "deal":
            cards = [repr(card) for card in self.rng.sample(DECK, 9)]
            spare = [repr(card) for card in DECK if repr(card) not in cards]
            if self.settings.people > 1:
                self.rng.shuffle(spare)
            self.deals[state.hand] = self.lying = {
                "baxter_cards.0": cards[:1],
                "baxter_cards.1": cards[1:2],
                "person_showdown": cards[2:4],
                "board": cards[4:],
                "person2_showdown": spare[:2],
                "person3_showdown": spare[2:4],
            }
            self.piles = Counter({s: n for s, n in self.piles.items() if s.startswith("stack")})
            self.piles.update(["baxter_cards.0", "baxter_cards.1"])
        if kind == "gather":
            self.piles["baxter_bet"] = 0
        if kind == "restore":
            self.piles.clear()
        self._add_to_stacks(state.chore.chips)
        return Answer(state.chore.number, "done")

    def _add_to_stacks(self, counts):
        for stack, count in zip(self.table.chips.stacks, counts):
            self.piles[f"stack.{stack.colour}"] += count


class DealersTable(PaperTable):
    """The same for a Baxter that deals. Piles are lists of colours, and the page answers."""

    def __init__(self, table, folder, settings):
        self.heaps, self.lying, self.sights = defaultdict(list), defaultdict(list), deque()
        self.values = {stack.colour: stack.value for stack in table.chips.stacks}
        super().__init__(table, folder, settings)
        self._fill("bank", bank_float(table.chips))
        self.purses = {seat.name: table.stakes.buy_in for seat in settings.seats}
        self.glances = 0

    def worth(self, row):
        heaps = (heap for (spot, _), heap in self.heaps.items() if spot.startswith(row))
        return sum(self.values[colour] for heap in heaps for colour in heap)

    def sleep_until(self, moment):
        self.glances += 1
        assert self.glances < 10_000, "the referee is waiting for what will never come"

    def perform(self, goal, on_status):
        self.before_each_goal()
        self.goals.append(goal)
        heap = self.heaps[goal.spot, goal.offset]
        is_chip = goal.spot.startswith(("stack", "bank", "pot")) or goal.spot.endswith("_bet")
        if goal.skill is Skill.PICK and is_chip:
            assert goal.level == len(heap) - 1 >= 0
            self.holding = heap.pop()
        elif goal.skill is Skill.PLACE and is_chip:
            assert goal.level == len(heap) < self.table.chips.tallest_stack
            assert goal.spot.endswith(("_bet", self.holding))
            heap.append(self.holding)
        elif goal.skill is Skill.PICK:
            self.holding = self.deck.pop() if goal.spot == "deck" else goal.spot
        elif goal.skill is Skill.PLACE:
            self.lying[goal.spot.partition(".")[0]].append(self.holding)
        self.lying[Area.HELD] = [self.holding]
        rise = 0.004 + (len(heap) - 1 - goal.level) * self.table.chips.thickness
        return Attempt(Aim(goal.spot, (Vector(0, 0, 1),) * 5, rise))

    def glance(self, camera):
        if camera == "left" and self.sights:
            return self.sights.popleft()
        loose = (
            LooseChip(colour, offset)
            for (spot, offset), heap in self.heaps.items()
            for colour in heap * (spot == "person_bet")
        )
        return Glance(covered=tuple(self.table.named_spots()), chips=tuple(loose))

    def learn_table(self):
        return True

    def _do(self, state):
        assert self.goals[-1].skill is Skill.REST, "the arms and the person take turns"
        chore, chips, who = state.chore, self.table.chips, state.asked or "person"
        if chore.kind == "shuffle":
            self.deck = [repr(card) for card in self.rng.sample(DECK, len(DECK))]
            self.lying = defaultdict(list)
        elif chore.kind == "bet":
            largest = chips.values[-1]
            oversize = chore.amount < largest <= self.purses[who] and self.rng.random() < 0.2
            counts = fewest(chips, largest if oversize else chore.amount)
            colours = [colour for colour, n in zip(self.values, counts) for _ in range(n)]
            lying = sum(len(heap) for key, heap in self.heaps.items() if key[0] == "person_bet")
            for colour in colours[: ROOM - lying]:
                self.heaps["person_bet", Vector(self.rng.random(), 0, 0)] = [colour]
                self.purses[who] -= self.values[colour]
            assert self.purses[who] >= 0, "the person is asked for chips that they do not have"
        elif chore.kind == "take_chips":
            self.purses[who] += self.worth("person_bet")
            self._empty("person_bet")
        elif chore.kind == "restock":
            assert worth(chips, chore.chips) == self.worth("bank")
            self._fill("bank", chore.chips)
        elif chore.kind == "change":
            assert worth(chips, chore.chips) == 0
            held = [len(self.heaps[f"stack.{colour}", Vector(0, 0, 0)]) for colour in self.values]
            self._fill("stack", map(sum, zip(held, chore.chips)))
        elif chore.kind == "make_pot":
            on_the_table = sum(map(self.worth, ("pot", "person_bet", "baxter_bet")))
            self.purses[who] += on_the_table - worth(chips, chore.chips)
            self._empty("person_bet")
            self._empty("baxter_bet")
            self._fill("pot", chore.chips)
        elif chore.kind == "restore":
            self.heaps.clear()
            self._fill("stack", chore.chips)
            self._fill("bank", bank_float(chips))
            others = {chair.name: chair.state.stack for chair in state.chairs[1:]}
            left = self.table.stakes.buy_in * len(state.seats()) - self.worth("stack")
            self.purses = {"person": left - sum(others.values()), **others}
        return Answer(chore.number, "done")

    def _add_to_stacks(self, counts):
        self._fill("stack", counts)

    def _fill(self, row, counts):
        for colour, count in zip(self.values, counts):
            self.heaps[f"{row}.{colour}", Vector(0, 0, 0)] = [colour] * count

    def _empty(self, name):
        for key in [key for key in self.heaps if key[0] == name]:
            del self.heaps[key]


@pytest.fixture
def paper_table(table, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)

    def lay(folder="", table=table, **settings):
        if people := settings.get("people"):
            table = load_table(people=people)
        kind = DealersTable if settings.get("dealer") is Dealer.BAXTER else PaperTable
        return kind(table, tmp_path / folder, Settings(**settings))

    return lay
