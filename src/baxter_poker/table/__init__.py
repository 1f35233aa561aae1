"""The table file: where everything lies."""
