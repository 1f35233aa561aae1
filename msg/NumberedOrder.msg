# An Order, with the id that its receipts will have.
string kind   # pause, resume, void, correct, stacks or next_visitor
string spot   # for correct: one of OperatorView's spots
string card
int32 baxter  # for stacks
int32 person
string id     # if empty, the node that takes the order gives it one
