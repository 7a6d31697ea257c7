import sys

from tools.bench.command import main

if __name__ == "__main__":  # worker processes import this module too
    raise SystemExit(main(sys.argv[1:]))
