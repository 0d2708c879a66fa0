import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

# A shell's background job ignores Ctrl-C and hands that on to its children, so tests that send one would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests start hundreds of processes. None need compile the package again, or start threads for NumPy.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"

gc.set_threshold(50_000)  # At the default, the tests spend a twentieth of their time collecting.

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a process or a browser."""
    return (yield) + 1
