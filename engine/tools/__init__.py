"""What is done with a fight away from a live table: checking, importing, exporting, listing and simulating."""
