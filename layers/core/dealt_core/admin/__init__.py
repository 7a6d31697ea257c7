"""What an operator can see and do. `dealt admin` and the console both call this, and only draw."""
