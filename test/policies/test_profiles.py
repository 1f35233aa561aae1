import json
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.files import user_data_folder
from baxter_poker.policies.profiles import Section, profile_folder


@dataclass
class Tally:
    hands: int

    def __post_init__(self):
        if self.hands < 0:
            raise ValueError("a count is negative")


def section(name="Ana", model="tally"):
    return Section(name, model, Tally)


def test_what_is_saved_is_there_next_time():
    assert section().load() is None
    section().save(Tally(3))
    assert section().load() == Tally(3)
    assert section("Bo").load() is None


def test_one_model_never_drops_anothers_section():
    first, second = section(model="first"), section(model="second")
    first.save(Tally(1))
    second.save(Tally(2))
    first.save(Tally(3))
    assert (first.load(), second.load()) == (Tally(3), Tally(2))


@pytest.mark.parametrize("name", [None, "", "  "])
def test_without_a_name_nothing_is_stored(name):
    section(name).save(Tally(1))
    assert section(name).load() is None
    assert not user_data_folder().exists()


@given(st.text(st.characters(), min_size=1))
def test_any_name_has_a_plain_folder_among_the_profiles(name):
    folder = profile_folder(name)
    assert folder.resolve().parent == (user_data_folder() / "profiles").resolve()
    assert folder.name.replace("-", "").isalnum()
    assert len(folder.name) < 64


@pytest.mark.parametrize("name", ["../..", "/Ana/", 'O\'Neil "Jr"', "李雷", "a\0b", "x" * 999])
def test_an_awkward_name_is_kept_as_typed(name):
    section(name).save(Tally(1))
    assert json.loads(section(name).path.read_bytes())["name"] == name


def test_a_name_that_the_terminal_garbled_still_works():
    section("Jos\udce9").save(Tally(1))
    assert section("Jos\udce9").load() == Tally(1)


def test_names_differ_by_letters_and_not_by_capitals_spaces_or_accent_encoding():
    assert profile_folder(" JOSE\u0301  Luis") == profile_folder("jos\u00e9 luis")
    assert len({profile_folder(name) for name in ("李雷", "韩梅", "a/b", "a-b", "a b")}) == 5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b'{"version": 1, "learned": {"han', "damaged"),
        (b'{"version": 1}', "damaged"),
        (b'{"version": 1, "learned": {"hands": "many"}}', "damaged"),
        (b'{"version": 1, "learned": {"hands": -1}}', "a count is negative"),
        (b'{"version": 2, "learned": []}', "version 2"),
    ],
)
def test_a_damaged_or_newer_file_is_reported_and_kept(content, cause, caplog):
    stored = section()
    stored.save(Tally(1))
    stored.path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        stored.load()
    stored.save(Tally(2))
    stored.save(Tally(3))
    assert stored.path.read_bytes() == content
    [warning] = caplog.messages
    assert cause in warning


def test_a_file_saved_again_by_notepad_still_opens():
    stored = section()
    stored.save(Tally(4))
    stored.path.write_text(stored.path.read_text().replace("\n", "\r\n"), encoding="utf-16")
    assert stored.load() == Tally(4)


def test_a_folder_that_cannot_be_made_does_not_stop_the_game(caplog):
    user_data_folder().mkdir(parents=True)
    (user_data_folder() / "profiles").write_text("in the way")
    section().save(Tally(1))
    assert "not being saved" in caplog.text
