"""`python -m navkiln` is the command `navkiln`."""

import sys

import _navkiln

if __name__ == "__main__":
    sys.exit(_navkiln.main())
