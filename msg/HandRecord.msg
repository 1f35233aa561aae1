# A hand so far. The last seat has the button.
string game
int32 small_blind
int32 big_blind
int32[] stacks  # at the start of the hand
string[] holes  # such as "As Kd"; empty where the reader may not know them
string[] board
string[] verbs
int32[] amounts
