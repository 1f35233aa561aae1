"""docs/ros.md against the running graph. Each difference says which line to add or remove."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

import rosgraph
import rosservice

PAGE = Path(__file__).resolve().parents[2] / "docs/ros.md"
EVERY_NODE = "Every node"
OF_ROS_ITSELF = ("/rosout", "/clock", "*/get_loggers", "*/set_logger_level")
ONLY_AT_TIMES = ("Calls", "Publishes at times", "Subscribes at times")


def rows():
    """Each row of each table: its heading, its first cell, and what every cell has in backticks."""
    heading = ""
    for line in PAGE.read_text().splitlines():
        if line.startswith("#"):
            heading = line.strip("# `")
        elif line.startswith("|") and "`" in line:
            cells = line.split("|")[1:-1]
            yield heading, cells[0].strip(), [re.findall("`(.+?)`", cell) for cell in cells]


def for_both_sides(names):
    return {re.sub(r"\bS(?=_|\b)", side, name) for name in names for side in ("left", "right")}


def links_of(nodes):
    """The node, what it does, the name and its type. An action's five topics count as one."""
    master = rosgraph.Master("/api_page")
    types = dict(master.getTopicTypes())
    for verb, state in zip(("Publishes", "Subscribes", "Serves"), master.getSystemState()):
        for name, node in ((name, node) for name, users in state for node in users):
            if node not in nodes or any(fnmatchcase(name, own) for own in OF_ROS_ITSELF):
                continue
            action, _, part = name.rpartition("/")
            if f"{action}/feedback" not in types:
                yield node, verb, name, types.get(name) or rosservice.get_service_type(name)
            elif verb == "Publishes" and part in ("goal", "result"):
                role = "Calls" if part == "goal" else "Serves"
                yield node, role, action, types[f"{action}/goal"][: -len("Goal")]


def link_differences(nodes):
    links = [(*link, kind.replace("baxter_poker/", "")) for *link, kind in links_of(nodes)]
    described = set()
    for heading, verb, cells in rows():
        if heading == EVERY_NODE or heading.startswith("/"):
            for node in nodes if heading == EVERY_NODE else [heading]:
                for pattern in for_both_sides(cells[1]):
                    found = {
                        link
                        for link in links
                        if link[:2] == (node, verb.split()[0])
                        and fnmatchcase(link[2], pattern)
                        and (not cells[2] or link[3] in cells[2])
                    }
                    described |= found
                    if not found and verb not in ONLY_AT_TIMES:
                        yield f"under {heading}, mend or remove: {verb} `{pattern}` {cells[2]}"
    for node, verb, name, kind in sorted(set(links) - described):
        yield f"under {node}, add: | {verb} | `{name}` | `{kind}` | WHAT IT IS FOR |"


def parameter_differences():
    given = rosgraph.Master("/api_page").getParamNames()
    listed = {
        parameter.replace("NAME", argument)
        for heading, _, cells in rows()
        if heading == "Parameters"
        for argument in cells[0] or [""]
        for parameter in cells[2]
    }
    ours = [name for name in given if name.startswith(("/poker/", "/simulator/"))]
    return _differences("Parameters", ours, listed, "| `ARGUMENT` | DEFAULT | `{}` | MEANING |")


def frame_differences(frames):
    listed = [name for heading, _, cells in rows() if heading == "Frames" for name in cells[0]]
    return _differences("Frames", frames, for_both_sides(listed), "| `{}` | WHERE IT IS | WHO |")


def _differences(heading, names, patterns, line):
    for name in sorted(names):
        if not any(fnmatchcase(name, pattern) for pattern in patterns):
            yield f"under {heading}, add: {line.format(name)}"
    for pattern in sorted(patterns):
        if not any(fnmatchcase(name, pattern) for name in names):
            yield f"under {heading}, mend or remove: `{pattern}`"
