"""Makes an uncaught exception in any thread end the process with its traceback and exit code 1.

It also runs under Python 2, so its annotations are comments.
"""
import importlib
import os
import sys
import threading
import traceback

start_thread = threading.Thread.start


def exit_with_traceback(error_type, error, trace):
    # type: (type[BaseException], BaseException | None, object) -> None
    if issubclass(error_type, SystemExit):
        return
    try:
        traceback.print_exception(error_type, error, trace)  # type: ignore[call-overload]
        sys.stderr.flush()
        sys.stdout.flush()
    finally:
        os._exit(1)


def handle_unraisable(event):
    # type: (sys.UnraisableHookArgs) -> None
    """Python reports the exceptions of `_thread.start_new_thread` here."""
    if (event.err_msg or "").startswith("Exception ignored in thread "):
        exit_with_traceback(event.exc_type, event.exc_value, event.exc_traceback)
    sys.__unraisablehook__(event)


def start_guarded_thread(self):
    # type: (threading.Thread) -> None
    run = self.run

    def run_guarded():
        # type: () -> None
        try:
            run()
        except BaseException as error:  # noqa: BLE001
            exit_with_traceback(type(error), error, sys.exc_info()[2])

    self.run = run_guarded  # type: ignore[method-assign]
    start_thread(self)


if hasattr(threading, "excepthook"):
    threading.excepthook = lambda event: exit_with_traceback(*event[:3])
    sys.unraisablehook = handle_unraisable
else:
    threading.Thread.start = start_guarded_thread  # type: ignore[method-assign]

# This module shadows the installation's own `sitecustomize`, which must still run.
sys.path.remove(os.path.dirname(__file__))
sys.modules["twinjudge-hooks"] = sys.modules.pop(__name__)
try:
    importlib.import_module(__name__)
except ImportError:
    sys.modules[__name__] = sys.modules["twinjudge-hooks"]
