"""Prepare and keep a study. `play --study FILE --participant ID` runs it."""

COMMANDS = {
    "new": "copy the example study, and a script that plots it",
    "check": "find any mistake in a study file, and list its participants",
    "rehearse": "run a study with simulated participants",
    "erase": "delete all that is kept of a participant",
}
