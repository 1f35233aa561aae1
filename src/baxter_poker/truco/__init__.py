"""Envido, the betting game of Truco, and the agents of Assunção and Paulus."""
