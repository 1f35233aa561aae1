string motion    # resting, moving, waiting, or stopped until the operator resumes
string[] causes  # places of the permission net
string watcher   # the arm whose camera should be watching for a hand, if any
