string kind   # pause, resume, void, correct or stacks
string spot   # for correct: one of OperatorView's spots
string card
int32 baxter  # for stacks
int32 person
