"""How a command is read and run, and what a rule system may do."""
