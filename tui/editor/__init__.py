"""The encounter editor: its mode, tools and forms."""
