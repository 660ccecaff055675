import pytest

pytest.register_assert_rewrite("harness")
from harness import serve  # noqa: E402


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running
