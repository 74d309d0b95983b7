"""The parts of the board, each drawn from the controller as rows of styled text."""
