"""Resolving a command, and what a seat may know of the result."""
