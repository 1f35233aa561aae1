import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytest.importorskip("importlinter")


@pytest.mark.parametrize("module", ["ros/nodes/arm.py", "ros/drivers/robot.py", "wiring/game.py"])
def test_the_linter_fails_a_playing_node_that_imports_the_simulator(tmp_path, module):
    source = tmp_path / "baxter_poker"
    shutil.copytree(ROOT / "src/baxter_poker", source, ignore=shutil.ignore_patterns("data"))
    with open(source / module, "a") as file:
        file.write("import baxter_poker.sim.robot.traits\n")
    command = ["lint-imports", "--no-cache", "--config", ROOT / "pyproject.toml"]
    linted = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    name = module[: -len(".py")].replace("/", ".")
    assert linted.returncode == 1
    assert f"{name} -> baxter_poker.sim.robot.traits" in " ".join(linted.stdout.split())
