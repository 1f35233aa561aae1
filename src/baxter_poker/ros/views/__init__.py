"""What RViz shows: frames and markers. Nothing is drawn while nobody looks."""
