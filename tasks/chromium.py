"""A Chromium for the tests and benchmarks."""

import os
import platform
import shutil
import subprocess

from tasks.commands import run
from tasks.environment import PYTHON

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find_chromium() -> str | None:
    """The one on PATH; None tells Playwright to use its own."""
    return next(filter(None, map(shutil.which, _NAMES)), None)


def ensure_chromium() -> None:
    if not (find_chromium() or _install_from_debian()):
        run(PYTHON, "-m", "playwright", "install", "chromium")


def _install_from_debian() -> bool:
    # On Ubuntu the package of that name only points to a snap.
    if not shutil.which("apt-get") or platform.freedesktop_os_release()["ID"] != "debian":
        return False
    # Never stop to ask for a password: Playwright's browser needs none.
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not shutil.which("sudo"):
        return False
    print("Installing Chromium (once)", flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes"]
    subprocess.run([*apt, "update"])
    packages = ["chromium", "fonts-dejavu-core"]
    subprocess.run(
        [*apt, "install", "--no-install-recommends", *packages], stdout=subprocess.DEVNULL
    )
    return find_chromium() is not None
