"""Quick Crapette in the store: the item, the two ways of changing it, and who is told."""
