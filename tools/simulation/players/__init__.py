"""People with well-behaved apps, who use the public API alone."""
