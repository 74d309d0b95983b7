"""What one visitor may use of a server. docs/sharing.md states these for users."""

LOGINS = 32
"""In progress at once. One more pushes out the oldest."""
LOGIN_SECONDS = 120
"""As OpenSSH allows: a newcomer compares the fingerprint in this time."""
CONNECTIONS = 64
SCREENS_A_SEAT = 4
"""One more pushes out the oldest, which is how a player gets past a half-open connection."""
SPECTATORS = 24
LONGEST_DELAY_SECONDS = 8
"""A wrong invite waits twice as long as the last from the same address, up to this."""
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 15, 4
GRACE_SECONDS = 60
"""With no GM at the table, how long a prompt waits for a player who has dropped."""

COLUMNS, ROWS = 400, 120
KEYS_A_SECOND, KEY_BURST = 60, 200
BYTES_A_SECOND = 16_384
UNPACED_BYTES = 2**16
"""How far a client may send ahead of that rate before SSH holds it back."""
LINES_A_SECOND, LINE_BURST = 20, 100
UNREAD_BYTES = 2**20
"""Output that a line-mode client may leave unread before it is dropped."""
