"""Finding where the real table is, and measuring this robot's joints, cameras and cups."""
