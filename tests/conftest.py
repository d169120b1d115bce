from pathlib import Path

import pytest
from hypothesis import settings
from py_trees.blackboard import Blackboard
from scripted import Stage

from etude.learning.store.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Other people's recordings, which lie beside the checkout because they may not be redistributed."""
    path = Path(__file__).parents[2] / "shared" / "data"
    if not path.is_dir():
        pytest.skip(f"the real recordings are not at {path}")
    return path


@pytest.fixture(scope="session")
def browser():
    from browsing import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def empty_blackboard():
    yield
    Blackboard.clear()


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "workspace", write=True) as workspace:
        yield workspace


@pytest.fixture
def stage(workspace):
    return Stage(workspace)


@pytest.fixture
def taught(stage):
    return stage.teach()


@pytest.fixture
def table(workspace):
    from tables import TableStage

    return TableStage(workspace)
