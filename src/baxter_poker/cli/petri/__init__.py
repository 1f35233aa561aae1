"""Work with time Petri nets, in TINA's .net format or in PNML."""

COMMANDS = {
    "run": "fire transitions, at random or by choice",
    "analyse": "count the states; find bounds and deadlocks",
    "check": "check that a policy's net reaches exactly one decision",
    "draw": "draw a net as SVG",
    "convert": "write a net as .net or .pnml",
}
