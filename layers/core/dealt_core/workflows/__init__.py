"""What crosses players and games: renaming, blocking, banning, erasing and exporting."""
