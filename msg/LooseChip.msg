string colour
geometry_msgs/Point offset  # from the person's betting spot
