"""The person across the table, the operator, and hands that stray."""
