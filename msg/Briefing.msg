# An OperatorView, with what the pages' forms need. It has Baxter's cards.
string[] spots
string[] cards
string remark
string folder
int32 chip           # the smallest, of which every bet and stack is a multiple
bool takes_visitors  # whether next_visitor would be obeyed
