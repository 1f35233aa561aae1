import pytest

from baxter_poker.errors import PokerError
from baxter_poker.policies.firing import NetRunner

NET = """
pl turn (1)
pl strong (1)
tr think : {Thinking.} turn -> ready
tr yes : {Strong.} ready strong?1 ->
tr no ready ->
pr yes > no
"""


def test_given_places_replace_the_nets_own_tokens_and_the_others_keep_theirs():
    runner = NetRunner(NET, ("yes", "no"))
    assert runner.run({}).reasons == ("Thinking.", "Strong.")
    assert runner.run({"strong": 0}).firing == (NET, (("turn", 1),), ("think", "no"))


@pytest.mark.parametrize("net", ["tr yes p ->", "tr yes p -> tr spin ->"])
def test_net_that_stops_or_spins_without_deciding_is_an_error(net):
    with pytest.raises(PokerError, match="has not decided"):
        NetRunner(net, ["yes"]).run({})
