"""Sharing a table over SSH. Nothing imports asyncssh until a table is shared."""

import warnings

# Importing asyncssh sets off notices about key types that are not used here.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")
