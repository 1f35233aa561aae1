uint32 prompt  # the number of the prompt or chore
string choice  # one of the prompt's choices; "done" for a chore
int32 amount
string level   # with "deal": one of TableState's levels, or empty
bool seen      # read from the table, where the chips or cards have been moved already
