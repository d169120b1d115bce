import copy
import shutil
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


@pytest.fixture(scope="session")
def taught_once(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("taught"), write=True) as workspace:
        yield Stage(workspace).teach(), workspace


@pytest.fixture
def taught(taught_once, stage, workspace):
    """A copy of one stage after its teaching, which takes longer than most tests."""
    original, source = taught_once
    source.db.backup(workspace.db)
    shutil.copytree(source.path / "views", workspace.path / "views")
    vars(stage.robot).update(copy.deepcopy(vars(original.robot)))
    return stage


@pytest.fixture
def table(workspace):
    from tables import TableStage

    return TableStage(workspace)
