"""The stored form of a fight and its history."""
