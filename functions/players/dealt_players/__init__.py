"""Accounts, devices, notices, blocks and unsubscribing."""
