"""Sends Web Push messages."""
