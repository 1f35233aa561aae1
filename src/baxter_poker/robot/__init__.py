"""Baxter: its kinematics, its motion, its skills at the table and its face."""
