"""Recognise and end the Java process that serves a folder."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
GRACE_SECONDS = 60
# Only a process on the same console may send Ctrl-C, so a helper joins the server's hidden one.
PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
if kernel.AttachConsole(int(sys.argv[1])):
    kernel.SetConsoleCtrlHandler(None, True)
    sys.exit(not kernel.GenerateConsoleCtrlEvent(0, 0))
sys.exit(1)
"""


def is_serving(pid: int, home: Path) -> bool:
    """False for a reused process id, and for a server whose folder was moved or replaced under it."""
    try:
        process = psutil.Process(pid)
        return f"--home-dir={home}" in process.cmdline() and _works_in(process, home)
    except (psutil.Error, OSError):
        return False


def servers_of(home: Path) -> list[psutil.Process]:
    """The servers started on this path, or on this folder when it had another name."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            command = process.cmdline()
            if ENTRY_POINT in command and (f"--home-dir={home}" in command or _works_in(process, home)):
                found.append(process)
    return found


def end(processes: list[psutil.Process]) -> bool:
    """Ask each to stop, kill it if it will not, and say whether there were any."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if not (_ask_to_stop(process) and _has_ended(process)):
                process.kill()
                _has_ended(process)
    return bool(processes)


def _ask_to_stop(process: psutil.Process) -> bool:
    """Let Java shut Neo4j down, so that its store needs no recovery. On Windows `terminate` would kill it."""
    if sys.platform == "win32":
        command = [sys.executable, "-I", "-c", PRESS_CTRL_C, str(process.pid)]
        return subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW).returncode == 0
    process.send_signal(signal.SIGTERM)
    return True


def _has_ended(process: psutil.Process) -> bool:
    for _ in range(GRACE_SECONDS * 10):
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
            return True
        # Nobody may be there to reap it. Its files stay locked until the last thread has gone.
        if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
            return True
    return False


def _works_in(process: psutil.Process, home: Path) -> bool:
    # Linux marks a deleted working folder, but psutil drops the mark when the name exists again.
    link = Path(f"/proc/{process.pid}/cwd")
    return home.samefile(link if psutil.LINUX else process.cwd())
