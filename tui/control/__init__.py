"""One seat's place at the table, and what it asks of a mode."""
