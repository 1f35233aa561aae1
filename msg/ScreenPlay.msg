# Whether a study's block is played on the page alone, and the person's cards while it is.
bool robot_sits_out
string[] hole
