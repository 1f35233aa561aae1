# What one frame showed of the table.
bool hand         # over the line
bool blind        # it showed too little to tell
string[] covered  # spots with anything on them
string[] faces    # those with a card face up
string[] doubled  # those with more than a card's outline
LooseChip[] chips # on the person's betting spot
bool unclear      # something there is no chip lying flat
