"""The operator's console: pages for a phone, at /operator."""
