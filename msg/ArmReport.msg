# An ArmStatus, with what the operator needs to end a stop.
string motion
string[] causes
string watcher
string[] lasting  # the causes of a stop that have not yet gone
string[] nodes    # those whose death is among the causes
