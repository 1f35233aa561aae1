# A Petri net in TINA's format, the tokens that it started with, and what fired.
string net
string[] places
int32[] tokens
string[] transitions
