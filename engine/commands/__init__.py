"""Commands: each is a message with one handler. `syntax` and `parser` give them a written form."""
