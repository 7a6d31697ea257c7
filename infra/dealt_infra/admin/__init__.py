"""`dealt admin`: the operator's commands, for a local or a deployed stack."""
