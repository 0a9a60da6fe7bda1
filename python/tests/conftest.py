import os
import signal

import numpy as np
import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored."""
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, former)


@pytest.fixture
def rng():
    return np.random.default_rng(6)
