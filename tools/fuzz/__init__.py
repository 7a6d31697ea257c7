"""Coverage-guided fuzzing of our own parsers, with atheris (requirements/fuzz.txt)."""
