import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import lasker
from lasker.errors import from_failure

COMMAND = Path(sys.executable).with_name("lasker")
ENDLESS = "claim n * n >= 0 for n in 0.."


def test_a_mistake_has_the_commands_message_and_place(s):
    text = "1\ntable 6 // (2 - n) for n in 0..5"
    with pytest.raises(lasker.MistakeError) as caught:
        s.run(text)
    run = subprocess.run([COMMAND, "--format", "json", "-e", text], capture_output=True, text=True, check=False)
    error, printed = caught.value, json.loads(run.stdout.splitlines()[-1])["error"]
    assert run.returncode == 2 and str(error).replace("text:", "-e:") in run.stderr
    assert error.message.splitlines() == [printed["message"], *printed["notes"]]
    assert (error.place.line, error.place.column, error.place.text) == (2, printed["column"], "6 // (2 - n)")
    assert [answer.is_complete for answer in error.answers] == [True, False]
    assert pickle.loads(pickle.dumps(error)).place == error.place


def test_each_limit_has_its_class():
    with pytest.raises(lasker.TimeLimitError):
        lasker.Session(timeout=0.05).run(ENDLESS)
    with pytest.raises(lasker.MemoryLimitError):
        lasker.Session(max_memory=2**26).eval("[n for n in 0..3 * 10^7]")
    with pytest.raises(lasker.LimitError):
        lasker.Session().eval("2^(2^30)")
    with pytest.raises(ValueError):
        lasker.Session(timeout=-1)


def test_ctrl_c_leaves_the_session_usable(s):
    s.run("let size = 27")
    # The timer's thread can run only if the GIL is free.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        s.run(ENDLESS)
    assert s.eval("grundy(kayles(size))") == 8


def test_another_thread_can_interrupt(s):
    caught = []

    def work():
        with pytest.raises(lasker.Interrupted) as error:
            s.run(ENDLESS)
        caught.append(error)

    thread = threading.Thread(target=work)
    thread.start()
    while thread.is_alive():
        s.interrupt()
        thread.join(0.01)
    assert caught and s.eval("1 + 1") == 2


def test_a_panic_is_an_exception_and_keeps_the_definitions(s):
    s.run("let size = 27")
    assert isinstance(from_failure(s._native.panic(print), []), lasker.InternalError)
    assert s.eval("grundy(kayles(size))") == 8


def test_files_as_people_save_them(s, tmp_path):
    (tmp_path / "a.game").write_bytes("let φ2 = 2\r\n".encode("utf-16"))
    (tmp_path / "b.game").write_text('use "a.game"\nφ2 + n', encoding="utf-8-sig")
    assert s.run_file(tmp_path / "b.game", n=1)[0].value == 3
    with pytest.raises(lasker.MistakeError, match="there is no file"):
        s.run_file(tmp_path / "c.game")


def test_the_command_answers_and_dies_of_ctrl_c():
    run = subprocess.run([COMMAND, "-e", "wythoff(25, 35)"], capture_output=True, text=True, check=True)
    assert "wythoff(16, 26)" in run.stdout
    with subprocess.Popen([COMMAND, "-e", f"1; {ENDLESS}"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
