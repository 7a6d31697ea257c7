"""Players: profiles, sessions, addresses, blocks, reports and rate limits."""
