"""Poses, the arms' kinematics and their room, and the cameras' intrinsics."""
