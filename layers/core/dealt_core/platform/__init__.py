"""The plumbing: AWS clients, the store, the outbox, time, chance, logs, settings and errors."""
