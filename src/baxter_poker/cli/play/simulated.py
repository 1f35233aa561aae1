"""A game with a simulated robot, over ROS or in this process."""

from __future__ import annotations

import argparse
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from shutil import disk_usage
from typing import Any

from baxter_poker.cli.output import say
from baxter_poker.cli.play.plan import make_plan, speed_of, without_scheme
from baxter_poker.errors import InputError, PokerError
from baxter_poker.play.report import ending, report
from baxter_poker.robot.planning.postures import UnreachableError
from baxter_poker.ros.launching.launcher import launch, ros_available
from baxter_poker.sim.robot.model import baxter_links, to_urdf
from baxter_poker.sim.settings import ROBOTS, ROOMS, SimSettings
from baxter_poker.sim.world.gazebo.server import find_gazebo
from baxter_poker.table.layout import Table
from baxter_poker.wiring.arm import verify_playable
from baxter_poker.wiring.settings import Settings


class SimulatedGame:
    def __init__(self, args: argparse.Namespace) -> None:
        self._table_file: Path | None = args.table
        self._settings = SimSettings(
            world=args.sim,
            opponent=args.opponent,
            faults=tuple(args.fault),
            speed=speed_of(args),
            tip_error=args.arm_error,
            robot=args.robot or ROBOTS[0],
            room=args.room or ROOMS[0],
        )
        if args.sim == "gazebo":
            find_gazebo()
        self.plan = make_plan(args, self._verify, has_robot=True)
        self.over_ros = not args.no_ros and ros_available()
        if not self.over_ros and not args.no_ros:
            say("ROS was not found, so the game runs in one process.")

    def play(self) -> None:
        if self.over_ros:
            self._play_over_ros()
        else:
            self._play_in_process()

    def result(self) -> dict[str, Any]:
        return report(self.plan.folder)._asdict()

    def _verify(self, table: Table, game: Settings) -> None:
        try:
            verify_playable(to_urdf(baxter_links(table.arms)), table, game)
        except UnreachableError as error:
            raise InputError(f"{self._table_file}: {error}") from None

    def _play_in_process(self) -> None:
        # Imported here, to keep them out of the memory of a game over ROS.
        from baxter_poker.play.lockstep import Lockstep
        from baxter_poker.sim.simulation import Simulation

        plan = self.plan
        simulation = Simulation(plan.table, plan.game, self._settings, plan.folder)
        answer, order = simulation.person.answers.append, simulation.faults.orders.append
        with closing(simulation), plan.pages(answer, order) as page:
            plan.announce(page.links, page.operator_url)
            Lockstep(simulation, plan.table, page, plan.game.speech).play(plan.game, plan.folder)

    def _play_over_ros(self) -> None:
        plan, simulation = self.plan, self._settings
        arguments = {
            **asdict(plan.game),
            "game": plan.game.game.value,
            "dealer": plan.game.dealer.value,
            "chips": plan.game.chips.value,
            "table": self._table_file and self._table_file.absolute(),
            "log": plan.folder,
            "resume": plan.folder,  # which is ours already
            "cwd": Path.cwd(),
            "private_master": True,
            "host": plan.host,
            "port": plan.port,
            "world": simulation.world,
            "opponent": simulation.opponent,
            "faults": ",".join(simulation.faults),
            "speed": simulation.speed,
            "tip_error": simulation.tip_error,
            "robot": simulation.robot,
            "room": simulation.room,
        }
        say("Starting the ROS graph...")
        with launch("sim.launch", arguments, plan.folder / "ros") as graph:
            say(f"Its master is at {without_scheme(graph.master_uri)}")
            while not graph.wait(0.2):
                if links := graph.parameter("/poker/links"):
                    plan.announce(links, links["operator"])
                    break
            was_full = False
            while not graph.wait(1):  # the nodes cannot say so, since their logs are there too
                is_full = plan.folder.exists() and not disk_usage(plan.folder).free
                if is_full and not was_full:
                    say(f"The disk of {plan.folder} is full. The game waits until there is room.")
                was_full = is_full
        if ending(plan.folder) is None:
            raise PokerError("a node was shut down")
