# All that the person may know of the game.
uint32 hand
string game
int32 small_blind
int32 big_blind
string policy
string level
string[] levels
string street
string turn  # baxter, person or empty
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
