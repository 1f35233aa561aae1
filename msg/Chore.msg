# Something for the person's hands to do while the arms rest.
uint32 number  # 0 when there is nothing to do
string kind    # a ChoreKind of baxter_poker.interfaces.table_state
int32 amount
int32[] chips  # by colour, in the order of the table file
