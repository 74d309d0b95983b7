"""The schema of saves: what today's code stores, held against the file for the newest format."""
