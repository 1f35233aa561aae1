import sys

from baxter_poker.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
