# How Baxter carries itself in a study.
string face     # one of the LCD's expressions; empty for the one that goes with the state's mood
string gaze     # person, cards, away, or empty for the usual
string words
float64 tempo   # the arms' share of their usual speed, from 0.3 to 1; any other is ignored
bool still      # the robot sits this game out, so its head does not turn
