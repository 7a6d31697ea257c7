"""Signing in with a touch, by WebAuthn."""
