"""A simulator that is built from the controller's numbers cannot disagree with it."""

import ast
from importlib import import_module
from numbers import Number
from pathlib import Path

import numpy as np

from baxter_poker import errors

SOURCE = Path(errors.__file__).parent
SIMULATOR = ("baxter_poker.sim", "baxter_poker.ros.simulator", "baxter_poker.ros.nodes.simulator")
_PLAYING = "robot workcell referee perception dialogue vision interfaces geometry wiring"
PLAYING = tuple(f"baxter_poker.{package}" for package in _PLAYING.split())
_METHODS = "robot perception geometry.clearance geometry.camera_error"
METHODS = tuple(f"baxter_poker.{name}" for name in _METHODS.split())


def imports(*patterns):
    files = [file for pattern in patterns for file in SOURCE.glob(pattern)]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    found = {(n.module, a.name) for n in nodes if isinstance(n, ast.ImportFrom) for a in n.names}
    assert found
    return found


def holds_a_number(value):
    if isinstance(value, (tuple, list, dict)):
        return any(map(holds_a_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, (Number, np.ndarray))


def numbers(imported, packages):
    named = [(module, name) for module, name in imported if module.startswith(packages)]
    return {name for module, name in named if holds_a_number(getattr(import_module(module), name))}


def test_the_simulator_takes_no_number_from_the_playing_parts():
    imported = imports("sim/**/*.py", "ros/simulator/*.py", "ros/nodes/simulator.py")
    assert numbers(imported, PLAYING) == set()


def test_the_simulated_robot_takes_none_of_the_controllers_methods():
    operator = imports("sim/people/operator.py")
    modules = {module for module, _ in imports("sim/**/*.py", "ros/simulator/*.py") - operator}
    assert [module for module in modules if module.startswith(METHODS)] == []


def test_the_wiring_without_ros_knows_only_when_the_simulator_steps_and_delivers_frames():
    assert numbers(imports("play/lockstep.py"), SIMULATOR) <= {"TICK", "FRAME_PERIOD", "GLANCE"}
