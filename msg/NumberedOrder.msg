# An Order, with the id that its receipts will have.
string kind   # pause, resume, void, correct, stacks, next_visitor, join or leave
string spot   # for correct: one of OperatorView's spots
string card
int32 baxter  # for stacks
int32 person
string id     # if empty, the node that takes the order gives it one
int32[] others  # for stacks: the second person's and the third's
string seat     # for join and leave: person, person2 or person3
