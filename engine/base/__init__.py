"""What everything else stands on: refusals, messages, users' text, limits and raw files."""
