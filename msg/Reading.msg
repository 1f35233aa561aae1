string[] cards  # in the order of the places; none at all when in doubt
float64[] confidences
string doubt
