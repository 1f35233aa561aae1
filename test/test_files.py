import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.files import decode, read_text

UNICODE = ["utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be"))]


@pytest.mark.parametrize("encoding", UNICODE)
@settings(derandomize=True, max_examples=30)
@given(st.text("az \n{éÉ€“♠李", max_size=12))
def test_even_the_shortest_unicode_text_is_decoded(encoding, rest):
    assert decode(f"pl{rest}".encode(encoding)) == f"pl{rest}"


@pytest.mark.parametrize("text", ["", "é", "pl café\n", "pl {€ – “x”}", "àéîõü ÀÉÎÕÜ"])
def test_even_the_shortest_windows_text_is_decoded(text, caplog):
    assert (decode(text.encode("cp1252")), caplog.text) == (text, "")


def test_a_file_that_is_not_text_is_refused(tmp_path):
    (tmp_path / "table.yaml").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    with pytest.raises(InputError, match="is not text"):
        read_text(tmp_path / "table.yaml", 100)
