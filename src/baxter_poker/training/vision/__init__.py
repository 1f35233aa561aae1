"""Drawing synthetic tables, and training the reader of cards and chips on them."""
