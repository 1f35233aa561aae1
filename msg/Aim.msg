string camera                  # left or right
geometry_msgs/Point[] places   # the centre of each card, in that camera's frame
float64 rise                   # for feel: how much higher than expected the top was found
