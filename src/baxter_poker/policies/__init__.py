"""The players, each behind the small protocol in `base`."""
