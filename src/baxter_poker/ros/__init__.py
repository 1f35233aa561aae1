"""The only code that imports ROS: nodes and drivers that translate, and do nothing else."""
