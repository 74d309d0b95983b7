"""The two kinds of token, each a house rule that a switch turns on."""
