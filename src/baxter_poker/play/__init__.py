"""A simulated game from start to finish: wiring it without ROS, and scoring it."""
