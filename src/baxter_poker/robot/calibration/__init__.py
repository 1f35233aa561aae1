"""Finding where the real table is, from marks that the operator leads the arms to."""
