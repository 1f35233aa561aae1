import pytest

from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.study.loading import load_study
from baxter_poker.study.venue import Venue

DEALS = "    deals:\n" + "      - {baxter: As Kd, person: 7c 7d, board: 2h 3h 4h 5h 9s}\n" * 2


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("consent: May we?\n", "", 1, "consent is missing"),
        ("name: small", "name: ../small", 1, "one word"),
        ("deals: matched", "version: 2", 3, "upgrade baxter_poker"),
        ("deals: matched", "deals: same", 3, "choose from fresh, matched, fixed"),
        ("policy: equity", "policy: equitty", 6, "did you mean 'equity'?"),
        ("reliability: 1", "reliability: 80", 6, "from 0 to 1"),
        ("reliability: 1", "reliability: nan", 6, "from 0 to 1"),
        ("name: warm", "name: honest", 7, "repeats 'honest'"),
        ("    hands: 2", "    hands: 3", 8, "must be even"),
        ("    hands: 2", "    hands: two", 8, "Expected int"),
        ("    policy: call", "    polcy: call", 9, "did you mean 'policy'?"),
        ("    policy: call", "    reliability: 0.5", 9, "friendly has none"),
        ("manner: friendly", "manner: frendly", 10, "did you mean 'friendly'?"),
        ("manner: friendly", "manner: mine.yaml", 10, "cannot read"),
        ("big_blind: 10", "big_blind: 4", 11, "must rise"),
        ("    stakes", DEALS.replace("9s", "As", 1) + "    stakes", 12, "As is in"),
        ("[Yes, No]", "[Yes, Yes]", 13, "none repeated"),
        ("[No, Very]", "[No, 3]", 14, "a number"),
        ("every: 2", "every: 3", 14, "from 1 to 2"),
        ("[No, Very]", "[No, Some, Very]", 14, "label its two ends"),
        ("debrief: That was all.", "debrief: Note: that was all.", 16, "not YAML"),
    ],
)
def test_a_mistake_is_reported_with_its_line(cli, study_file, old, new, line, words):
    refusal = cli("study", "check", study_file(old, new)).refusal
    assert f"study.yaml, line {line}: " in refusal
    assert words in refusal


@pytest.mark.parametrize(
    ("new", "has_robot", "words"),
    [
        ("    embodiment: robot\n", False, "line 11: .* needs a robot"),
        (DEALS, True, "line 11: .* need virtual cards"),
        ("", True, "line 11: .* must be the table's 100"),
    ],
)
def test_what_cannot_be_done_at_this_table_is_refused(study_file, table, new, has_robot, words):
    with pytest.raises(InputError, match=words):
        load_study(study_file("    stakes", f"{new}    stakes"), Venue(table, *[has_robot] * 3))


def test_words_stay_as_they_were_typed(study_file):
    [question, *_] = load_study(study_file("[Yes, No]", "[Yes, No, 1:30, 010]")).study.questions
    assert question.choices == ("Yes", "No", "1:30", "010")


def test_a_net_and_a_manner_are_found_beside_the_study(study_file, tmp_path):
    (tmp_path / "my.net").write_bytes((DATA / "nets/chen.net").read_bytes())
    (tmp_path / "slow.yaml").write_text("usual: {tempo: 0.5}")
    protocol = load_study(study_file("equity", "my.net", "friendly", "slow.yaml"))
    assert protocol.study.blocks[0].policy == str(tmp_path / "my.net")
    assert protocol.manners["slow.yaml"].usual.tempo == 0.5
