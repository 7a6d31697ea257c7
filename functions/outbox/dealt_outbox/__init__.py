"""Runs the jobs that follow each commit."""
