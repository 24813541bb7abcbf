"""Runs block.py for each line of input, in one namespace as a notebook does. Prints its status."""

import contextlib
import pathlib
import sys
import traceback

sys.path[0] = ""
namespace = {"__name__": "__main__"}
for _ in sys.stdin:
    status = 0
    with open("block.log", "w") as log, contextlib.redirect_stdout(log):
        try:
            exec(pathlib.Path("block.py").read_text(), namespace)
        except Exception:
            traceback.print_exc(file=log)
            status = 1
    print(status, flush=True)
