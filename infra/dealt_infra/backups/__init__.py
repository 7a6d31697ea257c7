"""`dealt backup` and `dealt restore`, for the data folder of `dealt serve`."""
