import dataclasses
import io

import pytest

from baxter_poker.interfaces import goals, observations, orders
from baxter_poker.interfaces import table_state as state
from baxter_poker.wiring import topics

msg = pytest.importorskip("baxter_poker.msg")
messages = pytest.importorskip("baxter_poker.ros.graph.messages")

MIRRORED = [
    *(k for k in vars(state).values() if dataclasses.is_dataclass(k) and k is not state.TableState),
    *(observations.Reading, goals.Aim, observations.Watch),
    *(orders.Receipt, orders.Receipts),
]


@pytest.mark.parametrize("kind", MIRRORED)
def test_a_record_and_its_message_have_the_same_fields(kind):
    fields = [field.name for field in dataclasses.fields(kind)]
    assert list(getattr(msg, kind.__name__).__slots__) == fields


@pytest.mark.parametrize(
    "topic", [topics.STATE, topics.ORDER, topics.ARM_STATUS, topics.OPERATOR_VIEW]
)
def test_a_record_that_has_outgrown_its_message_has_another(topic):
    fields = [field.name for field in dataclasses.fields(topic.kind)]
    released = list(getattr(msg, topic.kind.__name__).__slots__)
    assert list(getattr(msg, topic.successor.message).__slots__) == fields
    assert fields[: len(released)] == released


@pytest.mark.parametrize(
    ("record", "kind"),
    [
        (goals.Goal(goals.Skill.PLACE, "muck", 1), "PerformGoal"),
        (
            observations.ReadRequest(goals.Aim("left", (goals.Vector(1, 2, 3),)), ("As",)),
            "ReadCardsGoal",
        ),
        (
            state.TableState(
                hand=2,
                activity="♠ é",
                prompt=state.Prompt(3, "action", "", (state.Choice("raise", 4, 9),)),
                explanations=(state.Explanation("flop", "check", gauges=(state.Gauge("x", 0.1),)),),
            ),
            "TableState",
        ),
        (state.TableState(chairs=(state.Chair("person", "Player 1"),), asked="x"), "WholeTable"),
        (orders.Order(orders.OrderKind.STACKS, others=(1, 2), seat="person2"), "NumberedOrder"),
    ],
)
def test_a_record_crosses_the_wire_unchanged(record, kind):
    wire = io.BytesIO()
    messages.to_message(record, getattr(msg, kind)).serialize(wire)
    received = getattr(msg, kind)().deserialize(wire.getvalue())
    assert messages.from_message(received, type(record)) == record


def test_a_state_whose_publisher_set_no_mood_is_neutral():
    assert messages.from_message(msg.TableState(), state.TableState).mood is state.Mood.NEUTRAL
