"""What Baxter shows, set apart from what it decides."""
