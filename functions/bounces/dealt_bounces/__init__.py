"""Stops mail to addresses that bounce or complain."""
