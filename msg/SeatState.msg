int32 stack
int32 bet
bool has_button
bool folded
string last_action
string[] shown  # hole cards, once they lie face up at a showdown
string hand_name
