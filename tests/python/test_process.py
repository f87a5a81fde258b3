"""What the package loads, and how it behaves among threads, forks and signals."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import seemly

# Minutes of work in a few megabytes.
ENDLESS = 'endless = ["you are such a good friend. " * 1000] * 1_000_000'


def test_classifying_loads_nothing_heavy(python, small_model):
    code = """
        import sys
        before = set(sys.modules)
        import seemly
        for classifier in seemly.Classifier(), seemly.Classifier(sys.argv[1]):
            classifier.classify("you idiot").spans, classifier.censor(["you idiot"]), classifier.scores(["you idiot"])
        print(*set(sys.modules) - before)
        print(open("/proc/self/maps").read())
    """
    modules, maps = python(code, small_model).split("\n", 1)
    assert {name.split(".")[0] for name in modules.split()} <= {"seemly", "__future__", "atexit"}
    assert "libhwy" in maps
    for library in ("dnnl", "tbb", "gomp", "fasttext", "sqlite", "cld2", "prometheus", "simdjson", "_other_systems"):
        assert library not in maps


def test_threads_share_a_classifier(texts):
    expected = seemly.scores(texts)
    with ThreadPoolExecutor(4) as pool:
        assert all(table == expected for table in pool.map(seemly.scores, [texts] * 8))


def test_a_list_may_be_emptied_while_it_is_scored(python):
    code = """
        import sys, threading
        import seemly
        texts = [f"you are an idiot {n}" for n in range(100_000)]
        expected = seemly.scores(texts, "offensive")
        sys.setswitchinterval(100)  # The other thread now runs only when the lock is let go.
        go = threading.Event()
        threading.Thread(target=lambda: (go.wait(), texts.clear(), [f"{n:20}" for n in range(100_000)])).start()
        go.set()
        print(seemly.scores(texts, "offensive") == expected, len(texts))
    """
    assert python(code) == "True 0\n"


@pytest.mark.parametrize("call", ["scores(endless)", "classify(endless)", "censor(endless)"])
def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work(python, call):
    code = f"""
        import os, signal, threading, time
        import seemly
        {ENDLESS}
        signal.signal(signal.SIGINT, signal.default_int_handler)
        cores = len(os.sched_getaffinity(0))

        def interrupt():
            time.sleep(0.2)
            while len(os.listdir("/proc/self/task")) < cores + 1:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt).start()
        try:
            seemly.{call}
        except KeyboardInterrupt:
            print(seemly.classify("you are an idiot").flagged)
    """
    assert python(code, timeout=100) == "True\n"


def test_a_child_scores_after_its_parent_has_used_threads_and_while_it_does(python):
    code = f"""
        import multiprocessing, threading
        import seemly
        {ENDLESS}
        texts = [f"you are an ïdiot {{n}}" for n in range(5000)]
        expected = seemly.scores(texts)
        threading.Thread(target=seemly.scores, args=[endless], daemon=True).start()
        for method in "fork", "fork", "fork", "spawn":
            with multiprocessing.get_context(method).Pool(2) as pool:
                assert pool.map(seemly.scores, [texts, texts]) == [expected, expected]
                assert pool.map(seemly.classify, texts[:9]) == seemly.classify(texts[:9])
        print("done")
    """
    assert python(code) == "done\n"


def test_python_exits_cleanly_while_daemon_threads_score(python):
    code = """
        import threading, time
        import seemly

        def work():
            while True:
                seemly.scores(["you are an idiot"] * 50)

        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.1)  # Lets the threads ask for the lock once Python has begun to exit.

        slow = Slow()
        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        print("done")
    """
    assert python(code) == "done\n"


def test_the_module_runs_the_program(command, package_environment):
    version = subprocess.check_output([sys.executable, "-m", "seemly", "--version"], env=package_environment, text=True)
    assert version == command("--version").stdout == f"seemly {seemly.__version__}{os.linesep}"
