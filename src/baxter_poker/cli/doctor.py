"""Check, without moving anything, that the robot at ROS_MASTER_URI is ready to play."""

from __future__ import annotations

import argparse

from baxter_poker.cli.options import add_table
from baxter_poker.cli.output import print_json
from baxter_poker.ros.doctor.examination import examine
from baxter_poker.ros.doctor.findings import Finding, Status
from baxter_poker.ros.launching.master import Master
from baxter_poker.table.loading import load_table


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)


def run(args: argparse.Namespace) -> int:
    findings = []
    for finding in examine(Master(), load_table(args.table)):
        findings.append(finding)
        if not args.json and finding.status is not Status.SKIPPED:
            _print(finding)
    ready = all(finding.status in (Status.OK, Status.WARNING) for finding in findings)
    if args.json:
        print_json({"ready": ready, "checks": [finding._asdict() for finding in findings]})
    else:
        if skipped := [finding.check for finding in findings if finding.status is Status.SKIPPED]:
            print(f"Not checked: {', '.join(skipped)}.")
        print("Ready to play." if ready else "Not ready.")
    return 0 if ready else 1


def _print(finding: Finding) -> None:
    print(f"{finding.status.value:<9}{finding.check:<17}{finding.detail}", flush=True)
    if finding.remedy:
        print(f"{'':<26}To do: {finding.remedy}", flush=True)
