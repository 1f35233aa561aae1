# How far a study's participant has come. It names no condition.
string participant
string stage
int32 hands_played
int32 hands_in_all
bool over
