import os
import shutil
import subprocess
import sys

import pytest

from tests.test_installed import ROOT


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python on a real X display, and returns what it prints."""
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        # An installed program has its bytecode, and so do the libraries that it is compared with.
        display |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path_factory.mktemp("pyc"))}

        def run(*arguments):
            """With a new home each time, or one run's unsaved work would be offered to the next."""
            homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path_factory.mktemp("home")))
            options = {"cwd": ROOT, "env": os.environ | display | homes, "timeout": 1400}
            return subprocess.check_output([sys.executable, *arguments], **options)

        yield run
        server.terminate()
