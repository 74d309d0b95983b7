"""Seats, commands in and news out."""
