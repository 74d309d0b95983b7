"""Files: encounters, saves and what is imported."""
