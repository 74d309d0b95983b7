"""A party's file: heroes who go from one encounter to the next. docs/party.md describes it."""
