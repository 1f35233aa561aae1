"""Work with time Petri nets, in TINA's .net format or in PNML."""

from baxter_poker.cli.dispatch import Command

COMMANDS = {
    "run": Command("petri.run", "fire transitions, at random or by choice"),
    "analyse": Command("petri.analyse", "count the states; find bounds and deadlocks"),
    "draw": Command("petri.draw", "draw a net as SVG"),
    "convert": Command("petri.convert", "write a net as .net or .pnml"),
}
