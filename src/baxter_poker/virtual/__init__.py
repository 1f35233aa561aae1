"""Cards and chips that exist only on the screens."""
