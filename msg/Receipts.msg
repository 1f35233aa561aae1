# A node's latest, one for each order.
Receipt[] latest
