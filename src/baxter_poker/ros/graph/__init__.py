"""How our nodes start, find one another and talk."""
