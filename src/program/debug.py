"""Runs a program under pdb with a file as its stdin, while pdb reads commands from the terminal.

    python debug.py PROGRAM INPUT

It stops at an uncaught exception. If there is none, it restarts and stops at the first line.
"""

# ruff: noqa: BLE001, S102, SIM115, T100  (a debugger runs code, and catches all that it raises)
import os
import pdb
import sys
import traceback
import types


def reset_program(input_path: str) -> dict[str, object]:
    """Opens `input_path` as stdin, and returns the globals of a new `__main__` module."""
    os.dup2(os.open(input_path, os.O_RDONLY), 0)
    sys.stdin = open(0, closefd=False)
    sys.modules["__main__"] = types.ModuleType("__main__")
    return vars(sys.modules["__main__"])


def main() -> None:
    _, program_path, input_path = sys.argv
    sys.argv = [program_path]
    sys.path[0] = os.path.dirname(program_path)
    sys.dont_write_bytecode = True
    with open(program_path, "rb") as source:
        code = compile(source.read(), program_path, "exec")
    # The program may close its standard streams, so pdb gets duplicates.
    debugger = pdb.Pdb(stdin=open(os.dup(0)), stdout=open(os.dup(1), "w", buffering=1))
    try:
        exec(code, reset_program(input_path))
    except SystemExit:
        pass
    except Exception as error:
        traceback.print_exc()
        debugger.reset()
        debugger.interaction(None, error.__traceback__)
        return
    debugger.message("The program raised no exception. Restarting at its first line.")
    debugger.run(code, reset_program(input_path))


launcher = sys.modules["__main__"]  # keeps these globals alive after `reset_program`
main()
