"""The web client, invite pages and app links."""
