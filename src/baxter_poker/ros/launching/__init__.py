"""Starting a graph, and finding its master. Imports no ROS."""
