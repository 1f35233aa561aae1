# For the operator alone: it has Baxter's cards.
string[] spots
string[] cards
string remark  # what came of the last order
string folder
