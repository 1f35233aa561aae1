import pandas
import pytest

SMALL = """\
name: small
consent: May we?
deals: matched
practice: {hands: 1, policy: call}
blocks:
  - {name: honest, hands: 2, policy: equity, manner: honest-tell, reliability: 1}
  - name: warm
    hands: 2
    policy: call
    manner: friendly
    stakes: {small_blind: 5, big_blind: 10, buy_in: 500}
questions:
  - {name: played, when: start, text: "Played before?", choices: [Yes, No]}
  - {name: sure, when: after-hand, every: 2, text: "Sure?", scale: [No, Very], points: 5}
  - {name: why, when: after-block, text: "Why?", required: true}
debrief: That was all.
"""


@pytest.fixture
def study_file(tmp_path):
    """Writes a small study, with pairs of words replaced."""

    def write(*changes):
        text = SMALL
        for old, new in zip(changes[::2], changes[1::2]):
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "study.yaml").write_text(text)
        return tmp_path / "study.yaml"

    return write


@pytest.fixture
def exported(cli, tmp_path):
    def export(*folders):
        assert cli("export", *folders, "--out", tmp_path / "tables", "--json").json
        return {path.stem: pandas.read_csv(path) for path in (tmp_path / "tables").iterdir()}

    return export
