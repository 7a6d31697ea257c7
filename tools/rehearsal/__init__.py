"""`make rehearse`: the real build, deployed by the real SAM CLI to ministack on loopback."""
