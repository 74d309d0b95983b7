"""Pure functions from a view to rows of styled text."""
