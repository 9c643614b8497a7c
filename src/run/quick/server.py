"""The fork server of a Python program; exec/forker.rs has the protocol.

It makes the program's imports, and each child then runs the program from its first line.
"""

import _ast
import atexit
import gc
import os
import sys

# Importing these reads no input, and leaves no state that runs must not share. `random` seeds
# itself anew after a fork.
SHAREABLE = """argparse array atexit bisect cmath collections contextlib copy dataclasses datetime
    decimal enum fractions functools graphlib heapq io itertools json math numpy operator pprint
    queue random re sortedcontainers statistics string threading time traceback types typing"""
REQUEST_BYTES = 32


def make_imports(tree: _ast.AST, folder: str) -> None:
    for statement in getattr(tree, "body", []):
        names = []
        if isinstance(statement, _ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom) and statement.module:
            names = [statement.module]
        for name in names:
            if name in SHAREABLE.split():
                __import__(name)
    # A module of the user's own that goes by one of those names may do anything.
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    places = [os.path.dirname(file.removesuffix("/__init__.py")) for file in files]
    if folder in places:
        sys.exit(1)


def serve() -> bool:
    """Returns only in a child, and says whether that must have an orderly exit."""
    judge = os.dup(2)
    null = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, 2)
    os.close(null)

    reply = (0, 0, 0)
    while True:
        os.write(judge, b"".join(number.to_bytes(8, sys.byteorder) for number in reply))
        child = os.fork()
        if child == 0:
            request = os.read(judge, REQUEST_BYTES)
            if len(request) != REQUEST_BYTES:
                os._exit(0)
            os.close(judge)
            if request[1]:
                sys.argv[-request[1]] = request[2:].rstrip(b"\0").decode()
            return bool(request[0])
        _, status, used = os.wait4(child, 0)
        reply = (status, int((used.ru_utime + used.ru_stime) * 1e6), used.ru_maxrss)


def exit_hastily(names: dict[str, object]) -> None:
    """The steps of Python's own exit that can print. The others take longer than most runs."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    # A file that was never closed is flushed as its last name goes.
    names.clear()
    os._exit(0)


def main() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as file:
        source = file.read()
    make_imports(compile(source, path, "exec", _ast.PyCF_ONLY_AST), sys.path[0])
    code = compile(source, path, "exec")
    sys.modules["__main__"] = program = type(sys)("__main__")
    names = vars(program)
    names.update(__file__=path, __builtins__=sys.modules["builtins"], __annotations__={})
    if hasattr(gc, "freeze"):
        # A collection would write to every object that the child shares with the server.
        gc.freeze()

    is_orderly = serve()
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    try:
        exec(code, names)  # noqa: S102
    except SystemExit as stop:
        if stop.code not in (None, 0):
            raise
    if not is_orderly:
        exit_hastily(names)


main()
