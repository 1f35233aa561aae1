"""What passes between the nodes, and the protocols that their parts meet."""
