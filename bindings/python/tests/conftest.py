import pytest

import lasker


@pytest.fixture
def s():
    return lasker.Session()
