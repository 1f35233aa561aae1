float64 times  # real time; 0 is as fast as the computer can
