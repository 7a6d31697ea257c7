"""A stack on a port: HTTP, WebSocket and the /_dev routes."""
