"""Serving and answering Dealt's cards."""
