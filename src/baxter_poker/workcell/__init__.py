"""Cards and chips as things: the moves that carry out what the referee decides."""
