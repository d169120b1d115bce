import pytest

from etude.learning.store.sites import SiteStore
from etude.learning.store.workspace import Workspace
from etude.robot_config.errors import BadInput


def test_a_second_writer_is_refused_and_a_reader_sees_each_commit(taught, workspace):
    with pytest.raises(BadInput, match="another command is writing"):
        Workspace(workspace.path, write=True)
    with Workspace(workspace.path, write=False) as reading:
        reader = SiteStore(reading)
        assert reader.history("light") == taught.history()
        taught.miss(1)
        assert reader.history("light") == taught.history()


@pytest.mark.parametrize("write", [False, True])
def test_a_newer_format_is_refused_untouched(tmp_path, write):
    with Workspace(tmp_path, write=True) as workspace:
        workspace.db.execute("PRAGMA user_version = 3")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(BadInput, match="format 3 is newer"):
        Workspace(tmp_path, write=write)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "etude.sqlite").write_text("notes " * 100)
    with pytest.raises(BadInput, match="cannot open the workspace"):
        Workspace(tmp_path, write=True)


def test_a_renamed_site_keeps_its_trials_and_a_removed_one_takes_its_views(taught, workspace):
    store, before = taught.store, taught.history()
    store.rename_site("light", "Léa's; DROP TABLE sites")
    (name,) = store.names()
    assert (store.site(name).name, store.history(name)) == ("Léa's; DROP TABLE sites", before)
    store.remove_site(name)
    assert store.names() == list((workspace.path / "views").iterdir()) == []
    assert workspace.db.execute("SELECT count(*) FROM trials").fetchone()[0] == 0
