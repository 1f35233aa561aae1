"""Measure a model's accuracy."""

COMMANDS = {
    "cases": "predict the actions in hand histories",
    "cards": "read labelled photographs",
    "chips": "count the chips in drawn scenes",
    "simulator": "read cards through the simulator's cameras",
    "watch": "count the hand watch's misses and false stops",
    "intrusions": "time the halts for a hand that reaches in",
    "picks": "count first-try picks before and after calibration",
    "robots": "calibrate many drawn robots, and play a hand on each",
    "rooms": "play a hand with no screen in each of many drawn rooms",
}
