"""Making and joining matches of Quick Crapette, and tickets for the socket."""
