import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.petri.formats import load_net, save_net
from baxter_poker.petri.pnml_reader import parse_pnml
from baxter_poker.petri.pnml_writer import format_pnml
from baxter_poker.petri.tina import format_tina, parse_tina

FORMATS = [(format_tina, parse_tina), (format_pnml, parse_pnml)]
SAMPLE = parse_tina("tr {é t} : go ]1,2] p*2 q?1 r?-3 -> s tr u pr u > {é t} pl p (2) nt n 1 hi")


@pytest.mark.parametrize(("write", "read"), FORMATS)
@settings(max_examples=60)
@given(data=st.data())
def test_any_net_survives_writing_and_reading_back(write, read, awkward_nets, data):
    net = data.draw(awkward_nets)
    again = read(write(net))
    assert again == net
    assert [*again.places, *again.transitions] == [*net.places, *net.transitions]


@pytest.mark.parametrize("suffix", [".net", ".pnml"])
def test_every_reference_net_survives_writing_and_reading_back(suffix, reference_data, tmp_path):
    paths = [*reference_data.glob("petri/*.net"), *reference_data.glob("petri/*.pnml")]
    assert paths
    for path in [*paths, *DATA.glob("nets/*.net")]:
        save_net(load_net(path), tmp_path / f"copy{suffix}")
        assert load_net(tmp_path / f"copy{suffix}") == load_net(path), path


@pytest.mark.parametrize(("write", "read"), FORMATS)
@settings(max_examples=300)
@given(data=st.data())
def test_damaged_file_is_a_net_or_one_line_that_names_a_line(write, read, data):
    text = write(SAMPLE)
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('<>/"{}[]()*?-:,#&\\ \n\x000w', max_size=3) | st.text(max_size=3))
    damaged = text[:start] + patch + text[start + data.draw(st.integers(0, 12)) :]
    try:
        net = read(damaged, "f")
    except InputError as error:
        [message] = str(error).splitlines()
        assert message.startswith("f, line ")
    else:
        with contextlib.suppress(InputError):  # PNML has no control characters
            assert read(write(net)) == net


@pytest.mark.parametrize("write", [format_tina, format_pnml])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_file_is_read_whatever_its_name_encoding_and_line_ends(write, encoding, tmp_path):
    path = tmp_path / "net.txt"
    path.write_bytes(f"\n{write(SAMPLE)}".replace("\n", "\r\n").encode(encoding))
    assert load_net(path) == SAMPLE


def test_name_that_pnml_cannot_hold_leaves_the_old_file(tmp_path):
    path = tmp_path / "old.pnml"
    path.write_text("old")
    with pytest.raises(InputError, match="control character"):
        save_net(parse_tina("pl {a\x01}"), path)
    assert path.read_text() == "old"
