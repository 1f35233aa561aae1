"""The `World` on Gazebo."""
