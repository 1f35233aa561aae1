# What one frame showed.
string camera  # left, right or extra
bool hand
bool blind     # it showed too little of the table to tell
