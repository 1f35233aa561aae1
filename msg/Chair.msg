# The seat of one of several people.
string name    # person, person2 or person3
string title   # such as "Player 2"
bool taken     # whether it will be dealt the next hand
bool dealt_in  # to the hand that is on the table
SeatState state
