import os
import signal

from hypothesis import HealthCheck, settings

# A shell's background job ignores Ctrl-C and hands that on to its children, so tests that send one would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests start hundreds of processes. None need compile the package again, or start threads for NumPy.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
