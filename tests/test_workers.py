import os
import subprocess
import sys
import time
from functools import partial
from itertools import count, islice

import psutil
import pytest

from genus.errors import GenusError
from genus.loader.workers import Workers


@pytest.fixture
def two_workers(monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    with Workers() as workers:
        yield workers


def test_a_little_work_starts_no_process(two_workers):
    assert set(two_workers.map(lambda _: os.getpid(), range(50))) == {os.getpid()}
    assert list(two_workers.map(str, [])) == []


def test_long_work_moves_to_processes_and_keeps_its_order(two_workers):
    def nap(item):
        time.sleep(0.4 if item < 4 else 0.05 * (item % 3))
        return item, os.getpid()

    items, processes = zip(*two_workers.map(nap, range(12)), strict=True)
    assert items == tuple(range(12))
    assert processes[0] == os.getpid() != processes[-1]


def test_items_are_drawn_only_as_results_are_taken(two_workers):
    endless = count()
    assert list(islice(two_workers.map(abs, endless, slow=True), 3)) == [0, 1, 2]
    assert next(endless) <= 3 + 2 * two_workers.count


def test_a_shared_argument_reaches_each_worker_once(two_workers):
    def remember(seen, item):
        seen.append(item)
        return len(seen)

    assert list(two_workers.map(partial(remember, []), range(20), slow=True)).count(1) <= 2


def test_a_task_s_error_arrives_and_a_dead_worker_is_explained(two_workers):
    def refuse(item):
        raise GenusError(f"no {item}")

    with pytest.raises(GenusError, match="no 0"):
        list(two_workers.map(refuse, range(3), slow=True))
    with pytest.raises(GenusError, match="worker process died"):
        list(two_workers.map(os._exit, [1, 1], slow=True))
    assert list(two_workers.map(abs, [-1, -2], slow=True)) == [1, 2]


def test_a_script_needs_no_main_guard_and_its_workers_die_with_it(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, time\n"
        "from genus.loader.workers import Workers\n"
        "with Workers() as workers:\n"
        "    workers.count = 2\n"
        "    print(*set(workers.map(lambda _: os.getpid(), range(9), slow=True)), flush=True)\n"
        "    time.sleep(60)\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as parent:
        children = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        parent.kill()
    assert children
    assert parent.pid not in [child.pid for child in children]
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
