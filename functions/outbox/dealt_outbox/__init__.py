"""Runs the errands that follow each commit."""
