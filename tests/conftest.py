"""What holds for every test: one BLAS thread, compiled catalogs, and English."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests run side by side

import pytest

import dimredlib
from tools import catalogs


def pytest_configure():
    catalogs.compile_all()


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    dimredlib.set_language("en")
