# One answer that a prompt takes. A bet or raise takes any amount from least to most.
string name
int32 least
int32 most
