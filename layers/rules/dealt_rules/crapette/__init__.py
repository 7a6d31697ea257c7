"""Quick Crapette, a race for two. Numbers such as C5 name the rules in docs/crapette.md."""
