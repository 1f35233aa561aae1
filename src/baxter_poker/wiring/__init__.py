"""Each node without ROS, and the topics between them. Lockstep and ROS both run this."""
