"""Checks the installed package: its data is there, its modules import, and it plays a hand."""

import json
import pkgutil
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import baxter_poker
from baxter_poker.files import DATA

ROOT = Path(__file__).parent.parent
SOURCE_DATA = ROOT / "src/baxter_poker/data"
OPTIONAL_LIBRARIES = {"baxter_interface", "dask", "distributed", "gz", "onnx", "resvg_py", "torch"}


def check_data():
    files = [path.relative_to(SOURCE_DATA) for path in SOURCE_DATA.rglob("*") if path.is_file()]
    missing = [str(file) for file in files if not (DATA / file).is_file()]
    assert not missing, f"not installed: {missing}"


def check_imports(with_ros):
    for module in pkgutil.walk_packages(baxter_poker.__path__, "baxter_poker."):
        if with_ros or not module.name.startswith("baxter_poker.ros."):
            try:
                import_module(module.name)
            except ModuleNotFoundError as error:
                if error.name.partition(".")[0] not in OPTIONAL_LIBRARIES:
                    raise


def check_play(with_ros):
    """A short hand, which still has the arms lift Baxter's cards and the networks read them."""
    shutil.copy(ROOT / "test/released/stored/my_bot.py", ".")
    words = "play --opponent my_bot:Folder --chips virtual --hands 1 --seed 1 --json"
    command = ["baxter-poker", *words.split()]
    result = json.loads(subprocess.check_output(command, timeout=600))
    assert result["hands"] == 1, result
    assert result["chips_conserved"], result
    assert result["ros"] == with_ros, result


if __name__ == "__main__":
    with_ros = "--ros" in sys.argv
    check_data()
    check_imports(with_ros)
    print(f"Python {sys.version.split()[0]} imports all of {DATA.parent}", flush=True)
    check_play(with_ros)
