"""Keys and typing."""
