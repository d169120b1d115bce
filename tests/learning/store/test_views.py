from dataclasses import replace

import numpy as np
import pytest
from walls import wall_view

from etude.learning.store.views import ViewFiles
from etude.perception.view import View

GREY = wall_view((0, 0))
LENS = replace(GREY.picture.camera, distortion=(-0.3, 0.1, 0.003, 0.0, 0.0))
VIEW = View(replace(GREY.picture, pixels=GREY.picture.pixels // np.uint8([1, 2, 4]), camera=LENS), GREY.cloud)


@pytest.fixture
def files(tmp_path):
    return ViewFiles(tmp_path / "views", write=True)


def test_a_view_comes_back_with_its_colours_cloud_and_calibration(files):
    stored = files.save(7, VIEW)
    assert np.abs(stored.picture.pixels.astype(int) - VIEW.picture.pixels).mean() < 2
    assert (stored.picture.camera, stored.picture.exposure) == (LENS, 0.02)
    np.testing.assert_equal((stored.cloud, stored.picture.pose), (VIEW.cloud, VIEW.picture.pose))


def test_saving_gives_exactly_what_a_later_command_will_load(files, tmp_path):
    stored = files.save(7, VIEW)
    np.testing.assert_equal(ViewFiles(tmp_path / "views").load(7).picture.pixels, stored.picture.pixels)


def test_a_number_that_is_used_again_holds_the_new_view(files):
    files.save(7, VIEW)
    files.save(7, wall_view(depth=-0.1))
    assert files.load(7).face_depth == -0.1


def test_deleting_leaves_no_file_and_may_be_repeated(files, tmp_path):
    files.save(7, VIEW)
    files.memo(7, "how dark", lambda: 1)
    files.delete(7)
    files.delete(7)
    assert list((tmp_path / "views").iterdir()) == []


@pytest.mark.parametrize("kept", [0, 100, 5000])
def test_a_picture_that_is_empty_or_cut_off_is_reported(files, tmp_path, kept):
    files.save(7, VIEW)
    path = files.picture_path(7)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(OSError, match=path.name):
        ViewFiles(tmp_path / "views").load(7)


def test_a_memo_outlasts_the_writer_but_not_its_view(files, tmp_path):
    files.save(7, VIEW)
    assert [files.memo(7, "how dark", lambda: 0.1), files.memo(7, "how wide", lambda: 0.2)] == [0.1, 0.2]
    assert ViewFiles(tmp_path / "views").memo(7, "how dark", lambda: 0.9) == 0.1
    files.save(7, VIEW)
    assert files.memo(7, "how dark", lambda: 0.9) == 0.9


def test_a_reader_leaves_no_memo_and_one_that_is_cut_off_is_worked_out_again(files, tmp_path):
    files.save(7, VIEW)
    memo = files.picture_path(7).with_suffix(".json")
    assert ViewFiles(tmp_path / "views").memo(7, "how dark", lambda: 0.1) == 0.1
    assert not memo.exists()
    memo.write_text('{"5e')
    assert files.memo(7, "how dark", lambda: 0.2) == 0.2
