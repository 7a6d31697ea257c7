"""Reaching a player: the inbox, sockets, pushes and mail."""
