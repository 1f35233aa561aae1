"""The `baxter-poker` command."""
