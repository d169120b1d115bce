import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.spatial import KDTree
from walls import FACING_THE_WALL, flat_cloud

from etude.perception.clouds import mounting_surface, open3d, thin
from etude.perception.geometry import Pose2D, transform
from etude.perception.view import Scan


def noisy(cloud):
    return cloud + np.random.default_rng(0).normal(0, (0.003, 0, 0), cloud.shape)


def test_thinning_leaves_one_point_a_cell_and_averages_the_noise_away():
    thinned = thin(noisy(flat_cloud(0.104, 0.002)), 0.01)
    assert len(thinned) == 21 * 21
    assert thinned[:, 0].std() < 0.001


def test_thinning_gives_its_points_in_one_order_whatever_order_they_came_in():
    cloud = noisy(flat_cloud(0.104, 0.002))
    thinned = thin(np.random.default_rng(0).permutation(cloud), 0.01)
    assert thinned == pytest.approx(thin(cloud, 0.01), abs=1e-6)


def test_thinning_keeps_a_surface_in_front_of_another_apart():
    thinned = thin(np.vstack([flat_cloud(0.05), flat_cloud(0.05, depth=-0.15)]), 0.01)
    assert np.unique(thinned[:, 0]) == pytest.approx([-0.15, 0])


@given(st.floats(0.5, 1.5), st.floats(-0.5, 0.5), st.floats(-0.7, 0.7), st.floats(0, 0.2))
def test_the_mounting_surface_is_found_behind_a_drawer_however_far_it_is_open(x, y, yaw, pulled):
    wall = Pose2D(x, y, yaw)
    front = flat_cloud(0.12, 0.008, depth=-pulled)[: 31 * 31 * (pulled > 0.05)]
    cloud = transform(wall.matrix(1.0), noisy(np.vstack([flat_cloud(0.25, 0.01), front])))
    found = mounting_surface(cloud, transform(wall.matrix(1.0), (-pulled, 0, 0)))
    assert found == pytest.approx(wall, abs=0.005)


@pytest.mark.parametrize("pulled", [0.02, 0.03])
def test_a_drawer_that_is_ajar_does_not_draw_the_surface_forward(pulled):
    cabinet = flat_cloud(0.25, 0.005)
    cabinet[np.abs(cabinet[:, 2]) < 0.15, 0] = -pulled
    assert mounting_surface(noisy(cabinet), np.zeros(3)) == pytest.approx((0, 0, 0), abs=0.003)


def test_a_wall_far_behind_a_cabinet_is_not_its_mounting_surface():
    cloud = noisy(np.vstack([flat_cloud(0.15, 0.01), flat_cloud(0.3, 0.01, depth=0.35)]))
    assert mounting_surface(cloud, np.zeros(3)) == pytest.approx((0, 0, 0), abs=0.003)


def test_the_same_cloud_gives_exactly_the_same_surface():
    cloud = flat_cloud(0.25, 0.005) + np.random.default_rng(0).normal(0, 0.008, (101 * 101, 3))
    (surface,) = {mounting_surface(cloud, np.zeros(3)) for _ in range(10)}
    assert surface


def test_an_open_door_passes_for_the_surface_unless_its_heading_is_roughly_known():
    door = transform(Pose2D(-0.1, 0.15, -0.45).matrix(), flat_cloud(0.25, 0.01))
    cloud = noisy(np.vstack([flat_cloud(0.2, 0.01), door]))
    assert mounting_surface(cloud, np.zeros(3)).yaw == pytest.approx(-0.45, abs=0.02)
    assert mounting_surface(cloud, np.zeros(3), facing=0.05) == pytest.approx((0, 0, 0), abs=0.01)


@pytest.mark.parametrize(
    "cloud",
    [
        np.empty((0, 3)),
        flat_cloud(depth=2.0),
        flat_cloud()[:, ::-1],
        np.random.default_rng(0).uniform(-1, 1, (50000, 3)),
    ],
    ids=["empty", "a far wall", "a table top", "scattered"],
)
def test_there_is_no_mounting_surface_without_an_upright_plane_nearby(cloud, capfd):
    assert mounting_surface(cloud, np.zeros(3)) is None
    assert capfd.readouterr().out == "", "Open3D warns on standard output, where --json prints"


@pytest.fixture(scope="module")
def real_scan(shared_data):
    points = np.array(open3d().io.read_point_cloud(shared_data / "clouds/table_scene_mug_stereo_textured.pcd").points)
    return Scan(points.reshape(480, 640, 3), FACING_THE_WALL)


def test_a_real_stereo_cloud_loses_its_holes_and_is_thinned_without_losing_a_surface(real_scan):
    cloud = real_scan.cloud()
    assert np.isfinite(cloud).all()
    assert len(cloud) == pytest.approx(0.68 * 640 * 480 / 9, rel=0.02)
    thinned = thin(cloud, 0.01)
    assert len(thinned) < len(cloud) / 2
    assert np.percentile(KDTree(thinned).query(cloud)[0], 95) < 0.01


@pytest.mark.parametrize("yaw", [-0.5, 0.0, 0.3])
def test_a_real_table_stood_on_end_is_found_as_a_wall_behind_its_mug(real_scan, yaw):
    cloud = real_scan.cloud()
    table = cloud[cloud[:, 0] < 0.2]
    for tolerance in (0.05, 0.02, 0.01, 0.005):
        centre = table.mean(axis=0)
        axes = np.linalg.svd(table - centre, full_matrices=False)[2][::-1]
        table = table[np.abs((table - centre) @ axes[0]) < tolerance]
    wall = Pose2D(0.8, 0.1, yaw)
    upright = transform(wall.matrix(), (cloud - centre) @ (axes * np.sign(axes[0, 0])).T)
    found = mounting_surface(upright, transform(wall.matrix(), (-0.05, 0, 0)))
    assert found[:2] == pytest.approx(wall[:2], abs=0.003)
    assert found.yaw == pytest.approx(yaw, abs=0.02)
