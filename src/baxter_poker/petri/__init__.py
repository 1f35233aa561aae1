"""Time Petri nets, with the semantics of the TINA toolbox."""
