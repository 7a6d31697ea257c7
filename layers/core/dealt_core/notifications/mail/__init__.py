"""Email: addresses, the look that all our messages share, and sending them through SES."""
