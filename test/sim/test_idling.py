import pytest

from baxter_poker.interfaces.table_state import Prompt, PromptKind, Reply, TableState

ASKING = TableState(prompt=Prompt(1, PromptKind.DEAL, "Ready?", (Reply.DEAL.choice,)))


def steps_taken(simulation, seconds):
    until, steps = simulation.now() + seconds - 1e-6, 0
    while simulation.now() < until:
        simulation.step()
        steps += 1
    return steps


@pytest.mark.slow
def test_only_a_still_table_with_a_question_open_is_stepped_coarsely(simulate):
    simulation = simulate(opponent="human")
    baxter = simulation.baxter
    assert steps_taken(simulation, 2.5) == 250
    simulation.person.notice(ASKING)
    steps_taken(simulation, 2.5)
    assert steps_taken(simulation, 60) == 600

    before = baxter.true_joints("left")
    baxter.command("left", before + 0.1)
    assert steps_taken(simulation, 1) == 100
    assert (baxter.true_joints("left") > before).all()

    steps_taken(simulation, 2)
    assert simulation.idle
    simulation.person.notice(TableState())
    assert not simulation.idle
