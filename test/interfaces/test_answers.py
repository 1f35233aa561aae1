import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Action, Options, Verb
from baxter_poker.interfaces.answers import action_of, choices_for
from baxter_poker.interfaces.table_state import Answer, Prompt

POSITIONS = [Options(0, 2, 2, False), Options(2, 4, 9, True), Options(3, 0, 0, True)]


def prompt_for(options):
    return Prompt(1, "action", "", choices_for(options))


@given(st.sampled_from(POSITIONS), st.sampled_from(Verb), st.integers(-1, 11))
def test_an_answer_is_taken_only_as_a_legal_action(options, verb, amount):
    try:
        action = action_of(prompt_for(options), Answer(1, verb.value, amount))
    except InputError:
        assert not options.allows(Action(verb, amount))
    else:
        assert action.verb is verb
        assert options.allows(action)


def test_a_refusal_gives_the_sizes_that_are_allowed():
    with pytest.raises(InputError, match="cannot raise 3; the amount must be 4 to 9"):
        action_of(prompt_for(POSITIONS[1]), Answer(1, "raise", 3))
