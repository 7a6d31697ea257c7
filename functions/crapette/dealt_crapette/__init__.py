"""Every frame of the socket."""
