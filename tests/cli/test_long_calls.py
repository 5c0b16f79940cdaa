"""Ctrl-C ends the wait for a library that would not hear it."""

import os
import subprocess
import sys

import pytest

from oddsmith._long_calls import interruptibly

_DEAF = """
import os, signal, sys, threading
import numba.core.dispatcher, typst
from oddsmith._cli.main import main

def deaf(*_, **__):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    os.kill(os.getpid(), signal.SIGINT)
    threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)
typst.compile = numba.core.dispatcher.Dispatcher.compile = deaf
sys.exit(main(sys.argv[1:]))
"""


def test_a_call_gives_its_result_or_its_error():
    assert interruptibly(lambda: 42) == 42
    with pytest.raises(ZeroDivisionError):
        interruptibly(lambda: 1 // 0)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("command", ["print cards bingo --out cards.pdf", "simulate bingo --trials 1e8 --workers 2"])
def test_ctrl_c_stops_a_typesetter_or_a_compiler_that_would_never_return(command, tmp_path):
    words = [sys.executable, "-c", _DEAF, *command.split()]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.split()[-1], list(tmp_path.iterdir())) == (130, "Stopped.", [])
