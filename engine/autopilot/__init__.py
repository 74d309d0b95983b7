"""The autopilot. It decides from one side's own view, and acts through ordinary commands."""
