import gzip
import tracemalloc

import pytest

from baxter_poker.errors import InputError
from baxter_poker.histories.reader import locate_hands, read_hands
from baxter_poker.histories.text import MAX_FILE_BYTES, MAX_HAND_CHARACTERS

STARS = """PokerStars Hand #7:  Hold'em Limit (€1/€2 EUR) - 2020/02/03 9:00:00 ET
Table 'Lab' 2-max Seat #1 is the button
Seat 1: Zoë (€40 in chips)
Seat 2: Bob (€40 in chips)
Zoë: posts small blind €0.50
Bob: posts big blind €1
*** HOLE CARDS ***
Zoë: folds
Uncalled bet (€0.50) returned to Bob
Bob collected €1 from pot
*** SUMMARY ***
Total pot €1 | Rake €0"""
PHH = """[7]
variant = 'FT'
antes = [0, 0]
blinds_or_straddles = [0.5, 1]
starting_stacks = [40, 40]
players = ['Bob', 'Zoë']
actions = ['p2 f']"""
RESULT = {"Zoë": -0.5, "Bob": 0.5}


def results(hands):
    return [dict(zip(hand.players, hand.net)) for hand in hands]


@pytest.mark.parametrize("text", [STARS, PHH], ids=["stars", "phh"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_encoding_and_line_end(read, text, line_end, encoding):
    hands, problems = read(text.replace("\n", line_end).encode(encoding))
    assert (results(hands), problems) == ([RESULT], [])


def test_files_joined_end_to_end_in_different_encodings(read):
    plain = (STARS.replace("€", "$").replace("ë", "e") + "\n").encode() * 100
    hands, problems = read(plain + STARS.encode("utf-8-sig") * 2 + b"\n" + STARS.encode("cp1252"))
    assert (len(hands), results(hands[-3:]), problems) == (103, [RESULT] * 3, [])


def test_hands_pasted_into_a_letter(read):
    hands, problems = read(f"Your last 2 hands\n\n*** # 1 ***\n{STARS}\n*** # 2 ***\n{STARS}\nBye")
    assert (results(hands), problems) == ([RESULT] * 2, [])


def test_a_folder_is_read_in_order_and_its_strangers_are_reported(tmp_path):
    (tmp_path / "older").mkdir()
    for name in ["10.phh", "2.PHHS", "older/1.txt", ".hidden.txt", "photo.jpg"]:
        (tmp_path / name).write_bytes(PHH.encode())
    (tmp_path / "3.txt").write_text("Winamax Poker - CashGame")
    problems = []
    found = [path.name for path, _, _ in locate_hands(tmp_path, problems.append)]
    assert found == ["2.PHHS", "10.phh", "1.txt"]
    assert ["3.txt is a Winamax history" in str(problem) for problem in problems] == [True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"name,net\nAnn,3\n", "not a hand history"),
        (bytes(range(256)) * 9, "not a hand history"),
        (gzip.compress(PHH.encode()), "an archive"),
        (b"Poker Hand #RC12: Hold'em No Limit ($1/$2)", "GGPoker"),
        (b"PokerStars Tournament #5, No Limit Hold'em\nBuy-In: $1", "tournament summary"),
        (b"Main PokerStars no 123456789012 : Hold'em No Limit", "not in English"),
        (PHH.encode() + b"\n#" * MAX_HAND_CHARACTERS, "over the limit of 250,000 characters"),
        (PHH.encode() + b" " * 9 * MAX_HAND_CHARACTERS, "over the limit of 250,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("name", "site"),
    [
        ("888_limit_heads_up", "888poker"),
        ("fulltilt_cash", "Full Tilt"),
        ("party_cash", "PartyPoker"),
        ("winamax_cash", "Winamax"),
    ],
)
def test_other_sites_are_refused_by_name(reference_data, name, site):
    with pytest.raises(InputError, match=f"is an? {site}"):
        list(read_hands([reference_data / f"hands/sites/{name}.txt"], pytest.fail))


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.phhs", "wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="split it"):
        list(read_hands([tmp_path / "huge.phhs"], pytest.fail))


def test_hands_are_streamed(tmp_path):
    path = tmp_path / "long.phhs"
    path.write_bytes(f"{PHH}\n# {'-' * 5000}\n".encode() * 400)
    tracemalloc.start()
    count = sum(1 for _ in read_hands([path], pytest.fail))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 400
    assert peak < path.stat().st_size / 4
