"""The person's page, and the server behind it."""
