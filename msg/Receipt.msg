# How an order stands.
NumberedOrder order
string outcome  # waiting, done or refused
string reason   # what it waits for, what it did, or why it was refused
float64 time    # robot time; 0 from a node that has no such clock
