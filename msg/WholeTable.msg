# A TableState, with room for several people.
uint32 hand
string game
int32 small_blind
int32 big_blind
string policy
string level
string[] levels
string street
string turn  # a seat's name, or empty
string activity
string notice  # why the game is held up, while it is
string mood
int32 pot
string[] board
SeatState baxter
SeatState person
string[] log
HandRecord record
Prompt prompt
Chore chore
string result  # empty until the hand is over, as are the explanations
Explanation[] explanations
bool over
Chair[] chairs  # clockwise from Baxter; none in a game for one person
string asked    # the seat that the prompt or the chore is for; empty if it is anybody's
