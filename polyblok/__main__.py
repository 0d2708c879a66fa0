"""`python -m polyblok`."""

import sys

from polyblok.cli import main

if __name__ == "__main__":
    sys.exit(main())
