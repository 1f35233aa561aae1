"""Measure a model's accuracy."""

from baxter_poker.cli.dispatch import Command

COMMANDS = {
    "cases": Command("score.cases", "predict the actions in hand histories"),
    "cards": Command("score.cards", "read labelled photographs"),
    "chips": Command("score.chips", "count the chips in drawn scenes"),
    "simulator": Command("score.simulator", "read cards through the simulator's cameras"),
    "watch": Command("score.watch", "count the hand watch's misses and false stops"),
    "intrusions": Command("score.intrusions", "time the halts for a hand that reaches in"),
    "picks": Command("score.picks", "count first-try picks before and after calibration"),
    "robots": Command("score.robots", "calibrate many drawn robots, and play a hand on each"),
}
