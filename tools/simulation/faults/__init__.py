"""AWS on a bad day: late, twice, out of order, or not at all."""
