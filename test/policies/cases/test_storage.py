import json

import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.policies.cases.casebase import SPOTS
from baxter_poker.policies.cases.storage import SHIPPED, load_case_base, save_case_base


@pytest.fixture(scope="module")
def arrays():
    with np.load(SHIPPED) as archive:
        return dict(archive)


def with_header(arrays, **changes):
    header = {**json.loads(bytes(arrays["header"])), **changes}
    return {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}


def test_the_shipped_model_is_whole_credited_and_saved_again_unchanged(tmp_path, arrays):
    base = load_case_base(SHIPPED)
    assert (tuple(base.shelves), len(base.hands)) == (SPOTS, 7970)
    assert "University of Toronto" in base.credit
    save_case_base(base, tmp_path / "copy")
    with np.load(tmp_path / "copy") as copy:
        assert all(np.array_equal(copy[name], arrays[name]) for name in arrays)


DAMAGE = {
    "a pickle": lambda arrays: {"header": np.array([print], dtype=object)},
    "another format": lambda arrays: with_header(arrays, format="weights"),
    "an unknown feature": lambda arrays: with_header(arrays, weights={"turn-bet": {"luck": 1}}),
    "a missing player": lambda arrays: with_header(arrays, players=[]),
    "too few rows": lambda arrays: {"turn-bet.features": arrays["turn-bet.features"][1:]},
    "a fourth choice": lambda arrays: {"turn-bet.choices": arrays["turn-bet.choices"] + 1},
    "a size of nan": lambda arrays: {"turn-bet.sizes": arrays["turn-bet.sizes"] * np.nan},
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_refused(tmp_path, arrays, damage):
    np.savez(tmp_path / "bad.npz", **{**arrays, **DAMAGE[damage](arrays)})
    with pytest.raises(InputError, match="not a case base, or is damaged"):
        load_case_base(tmp_path / "bad.npz")


@pytest.mark.parametrize("length", [0, 10, 400_000])
def test_a_cut_file_is_refused(tmp_path, length):
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:length])
    with pytest.raises(InputError, match="train cases"):
        load_case_base(tmp_path / "cut.npz")


def test_a_newer_version_is_refused_by_name(tmp_path, arrays):
    np.savez(tmp_path / "new.npz", **with_header(arrays, version=2, weights="anything"))
    with pytest.raises(InputError, match="has version 2"):
        load_case_base(tmp_path / "new.npz")
