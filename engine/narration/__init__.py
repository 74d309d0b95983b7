"""The fight in words: events as sentences, and descriptions for `look`."""
