"""Making the models that ship with the package."""
