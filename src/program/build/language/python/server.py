"""The fork server for CPython and PyPy: see exec/fork_server.rs.

    python server.py MODULES reuse|fork PROGRAM [ARGUMENT...]

MODULES lists what to import before forking, as `module` or `module:name`, separated by commas.
With `reuse`, a child executes further runs for as long as they leave the `SharedState` unchanged.
"""
from __future__ import annotations

import _io
import _signal  # type: ignore[import-not-found]  # `signal` would import `enum`
import _socket
import atexit
import gc
import os
import select
import site
import struct
import sys

REPLY_MAGIC = 0x7477696E
HANG_UP_POLL_SECONDS = 0.1
HEAP_TYPE_FLAG = 1 << 9  # Other types are immutable.
IS_CPYTHON = sys.implementation.name == "cpython"


def preload_modules(imports: str) -> None:
    for module, *names in (entry.split(":") for entry in imports.split(",") if entry):
        try:
            __import__(module, fromlist=names)
        except ImportError:
            continue  # The program gets the same error when it imports the module.
    if len(os.listdir("/proc/self/task")) > 1:
        sys.exit("an imported module starts a thread, which a fork would lose")


def kill_group(leader: int) -> None:
    try:
        os.kill(-leader, _signal.SIGKILL)
    except OSError:
        return


def discard_unread_request(channel: _socket.socket) -> None:
    """A child that was killed before it read its request must not leave that to the next child."""
    try:
        while channel.recv(256, _socket.MSG_DONTWAIT):
            pass
    except BlockingIOError:
        return


def send_reply(channel: _socket.socket, result: tuple[int, int, int], next_child: int) -> None:
    channel.send(struct.pack("<5q", REPLY_MAGIC, *result, next_child))


def fork_children(channel: _socket.socket) -> None:
    """Forks one child at a time, and reports each one's exit. Returns only in a child."""
    hang_up = select.poll()
    hang_up.register(channel, 0)
    child = 0

    def exit_if_client_is_gone(*_: object) -> None:
        if child and hang_up.poll(0):
            kill_group(child)
            os._exit(0)

    _signal.signal(_signal.SIGALRM, exit_if_client_is_gone)
    _signal.setitimer(_signal.ITIMER_REAL, HANG_UP_POLL_SECONDS, HANG_UP_POLL_SECONDS)
    result = (0, 0, 0)
    while True:
        child = os.fork()
        if child == 0:
            _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
            return
        try:
            os.setpgid(child, child)
            send_reply(channel, result, child)
            _, status, usage = os.wait4(child, 0)
        finally:
            kill_group(child)
        if os.WIFSIGNALED(status):
            discard_unread_request(channel)
        result = (status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss)


def receive_request(channel: _socket.socket) -> list[str]:
    """Installs the streams of one request, and returns its arguments."""
    os.closerange(0, 3)  # The received descriptors get the lowest free numbers.
    header, ancillary, _, _ = channel.recvmsg(4, _socket.CMSG_SPACE(12))
    if not ancillary:
        os._exit(0)
    text, length = b"", int.from_bytes(header, "little")
    while len(text) < length:
        text += channel.recv(length - len(text)) or os._exit(0)
    return os.fsdecode(text).split("\0")[:-1]


def handle_uncaught_exception(error: BaseException) -> int:
    """Reports `error` as the interpreter does, and returns the exit code."""
    if not isinstance(error, SystemExit):
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 0xFF
    print(error.code, file=sys.stderr)
    return 1


def flush_standard_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def flush_other_files() -> None:
    """The collector could close a file before the buffer on top of it, and lose that buffer."""
    for file in gc.get_objects():
        if isinstance(file, _io._IOBase):
            try:
                file.flush()
            except (OSError, ValueError):
                continue


def finalize_program(needs_finalization: bool) -> None:
    """Ends a run as the interpreter does, but without its teardown, which costs more than most runs."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    try:
        flush_standard_streams()
        if needs_finalization:
            flush_other_files()
            del sys.modules["__main__"]
            gc.collect()
            flush_standard_streams()
    except Exception:  # noqa: BLE001
        os._exit(120)


class SharedState:
    """What the runs of one process share: the modules that the program imports, and their members that it names."""

    def __init__(self, imports: str, source_text: bytes) -> None:
        self.recursion_limit = sys.getrecursionlimit()
        self.max_digit_count = getattr(sys, "get_int_max_str_digits", lambda: None)()
        self.streams = {name: getattr(sys, name) for name in ("stdin", "stdout", "stderr")}
        self.replaced = {name: value for name, value in vars(sys).items() if name.strip("_") in (*self.streams, "argv")}
        names = {"sys", "builtins", *(entry.split(":")[0] for entry in imports.split(","))}
        namespaces = [vars(sys.modules[name]) for name in names if name in sys.modules]
        members = [value for it in namespaces for name, value in it.items() if name.encode() in source_text]
        mutable_members = [value for value in members if not isinstance(value, type) or value.__flags__ & HEAP_TYPE_FLAG]
        containers = [*namespaces, *(getattr(value, "__dict__", value) for value in mutable_members)]
        self.containers = [it for it in containers if hasattr(it, "copy") and it is not sys.modules]
        self.copies = [container.copy() for container in self.containers]

    def open_streams(self) -> None:
        for descriptor, (name, original) in enumerate(self.streams.items()):
            stream = _io.open(
                descriptor, original.mode, 1 if name == "stderr" else -1, original.encoding, original.errors, "\n", False
            )
            vars(sys)[name] = vars(sys)[f"__{name}__"] = stream

    def restore(self) -> bool:
        """Undoes the usual changes, and returns whether the run made no others."""
        vars(sys).update(self.replaced)
        if self.containers != self.copies:
            return False
        sys.setrecursionlimit(self.recursion_limit)
        if self.max_digit_count is not None:
            sys.set_int_max_str_digits(self.max_digit_count)
        if "random" in sys.modules:
            sys.modules["random"].seed()
        return True


# Under -S, which keeps the process small, `exit` and `quit` are not yet defined.
site.setquit()
server_module = sys.modules["__main__"]  # keeps these globals alive after the program replaces it
imports, mode, program_path = sys.argv[1:4]
preload_modules(imports)
with open(program_path, "rb") as source:
    source_text = source.read()
code = compile(source_text, program_path, "exec", dont_inherit=True)
# Only a file object or a finalizer can still write after the program has ended.
has_finalizers = any(
    word in source_text for word in (b"open", b"io.", b"io ", b"IO", b"__del__", b"finally")
) or "PYTHONPATH" in os.environ
# PyPy only runs every finalizer when it exits.
needs_teardown = has_finalizers and not IS_CPYTHON
shared_state = SharedState(imports, source_text) if mode == "reuse" and not needs_teardown else None
client = _socket.socket(fileno=os.dup(1))
if IS_CPYTHON:
    # Otherwise each child's collector would write to, and so copy, every page of the heap.
    gc.freeze()
else:
    gc.collect()

fork_children(client)
# `random` reseeds itself after a fork, but NumPy does not.
if "numpy.random" in sys.modules:
    sys.modules["numpy.random"].seed()
while True:
    sys.argv = [program_path, *receive_request(client)]
    if shared_state:
        shared_state.open_streams()
    else:
        client.close()
    # Created only now: the collector would never finalize a module from before the freeze.
    sys.modules["__main__"] = type(sys)("__main__")
    sys.modules["__main__"].__dict__.update(__file__=program_path, __builtins__=__builtins__)
    try:
        exec(code, sys.modules["__main__"].__dict__)  # noqa: S102
        exit_code = 0
    except BaseException as uncaught:  # noqa: BLE001
        exit_code = handle_uncaught_exception(uncaught)
    if needs_teardown:
        sys.exit(exit_code)
    finalize_program(has_finalizers or bool(shared_state) and IS_CPYTHON)
    if not (shared_state and shared_state.restore()):
        os._exit(exit_code)
    send_reply(client, (exit_code << 8, 0, 0), os.getpid())
