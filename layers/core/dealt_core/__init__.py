"""What the functions share. This file imports nothing, so each function loads only what it uses."""
