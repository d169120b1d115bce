"""sim state and sim flip."""

import json

from recordings import etude, practised_workspace

from etude.learning.store.workspace import Workspace


def test_a_flip_lasts_and_the_robot_puts_it_right(tmp_path_factory):
    where = "--workspace", practised_workspace(tmp_path_factory)

    def rocker():
        truth = json.loads(etude("sim", "state", *where, "--json").out)
        return truth["mechanisms"]["rocker"], truth["lamps"]["rocker"]

    assert etude("do", "rocker", "on", *where).code == 0
    assert etude("sim", "flip", "rocker", *where).code == 0
    with Workspace(where[1], write=True):
        assert rocker() == ("off", False)
    assert etude("do", "rocker", "on", *where).code == 0
    assert rocker() == ("on", True)
    assert "did you mean rocker" in etude("sim", "flip", "rocket", *where).err


def test_a_workspace_with_no_simulated_room_is_refused_untouched(workspace):
    refused = etude("sim", "state", "--workspace", workspace.path)
    assert (refused.code, "has not run" in refused.err) == (2, True)
    assert not (workspace.path / "room.yaml").exists()
