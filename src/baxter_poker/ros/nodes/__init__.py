"""One module for each node. They translate between ROS and the plain parts, and no more."""
