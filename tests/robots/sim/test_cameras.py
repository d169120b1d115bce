import cv2
import numpy as np
import pytest
from simulated import CONFIG, LAB, Bench, only_errors

from etude.perception.geometry import transform
from etude.perception.laser import find_spot, lift_spot
from etude.robots.contract.waiting import finish
from etude.robots.sim.person import point_at
from etude.robots.sim.robot import SimRobot
from etude.robots.sim.rooms import generate_room


def photograph_around(bench, point, margin=100, **options):
    camera, pose = bench.robot.colour_camera()
    pixel = camera.project(transform(np.linalg.inv(pose), [bench.stance.to_base(point)]))
    picture = finish(bench.robot, bench.robot.photograph(camera.region_around(pixel, margin), **options))
    return picture.moved(np.linalg.inv(bench.stance.matrix))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("switch", ["toggle", "rocker"])
def test_with_its_lamp_off_a_switch_keeps_the_rooms_share_of_its_light(seed, switch):
    room = generate_room(seed)
    bench, levels = Bench(switch, room, only_errors()), []
    for state in ("off", "on"):
        bench.world.set_state(switch, state)
        levels.append(photograph_around(bench, (0, 0, 0), 200, binning=8, exposure=0.012).pixels.mean())
    # Daylight drifts by up to a seventh about its mean.
    assert levels[0] / levels[1] == pytest.approx(room.daylight, rel=0.16)


def test_exposure_is_bounded_so_a_dark_picture_is_dim_and_noisy():
    bench, pictures = Bench("rocker", LAB.model_copy(update={"daylight": 0.05})), {}
    for state in ("on", "off"):
        bench.world.set_state("rocker", state)
        pictures[state] = [photograph_around(bench, (0, -0.1, 0)) for _ in range(2)]

    def graininess(first, second):
        return np.std(first.pixels.astype(float) - second.pixels) / first.pixels.mean()

    assert pictures["on"][0].exposure < pictures["off"][0].exposure == CONFIG.simulator.max_exposure
    assert graininess(*pictures["off"]) > 3 * graininess(*pictures["on"]) > 0.03


@pytest.mark.parametrize("place", [(0, 0, 0.1), (0, -0.38, -0.3)], ids=["centre", "corner"])
def test_a_point_is_drawn_where_the_distorted_lens_projects_it(place):
    bench = Bench("rocker")
    bench.world.laser_spot = transform(bench.world.base.matrix(), bench.stance.to_base(place))
    picture = photograph_around(bench, place, exposure=CONFIG.robot.laser_exposure)
    assert find_spot(picture.pixels) == pytest.approx(picture.project(np.array([place]))[0], abs=1)


def test_a_region_shows_what_the_whole_frame_shows_there():
    bench = Bench("rocker", config=only_errors())
    whole = finish(bench.robot, bench.robot.photograph(binning=8, exposure=0.015))
    part = photograph_around(bench, (0, 0, 0), 200, exposure=0.015)
    left, top = (
        round((8 * (getattr(whole.camera, c) + 0.5) - 0.5 - getattr(part.camera, c)) / 8) for c in ("cx", "cy")
    )
    binned = cv2.resize(part.pixels, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA).astype(float)
    assert np.abs(binned - whole.pixels[top:, left:][: binned.shape[0], : binned.shape[1]]).mean() < 0.2 * binned.std()


def test_the_smallest_camera_allowed_takes_whole_frames():
    lens = CONFIG.simulator.colour_camera.model_copy(update={"width": 128, "height": 128, "cx": 64, "cy": 64})
    robot = Bench("rocker", config=CONFIG.simulator.model_copy(update={"colour_camera": lens})).robot
    assert {finish(robot, robot.photograph()).pixels.shape for _ in range(5)} == {(128, 128, 3)}


def test_the_stereo_cloud_has_holes_and_the_depth_noise_of_a_quarter_pixel():
    bench = Bench("toggle")
    scan = finish(bench.robot, bench.robot.scan())
    assert scan.points.shape == (480, 640, 3)
    assert 0.03 < np.isnan(scan.points[..., 2]).mean() < 0.15
    cloud = bench.stance.to_site(scan.cloud())
    depths = cloud[(np.abs(cloud[:, 1]) > 0.06) & (np.abs(cloud[:, 1]) < 0.15), 0]
    distance, simulator = np.nanmedian(scan.points[..., 2]), CONFIG.simulator
    assert depths.mean() == pytest.approx(0, abs=0.001)
    expected = 0.25 * distance**2 / (simulator.stereo_camera.fx * simulator.stereo_baseline)
    assert depths.std() == pytest.approx(expected, rel=0.25)


def test_the_laser_hint_is_off_by_10_mm():
    robot, spots = SimRobot(LAB, CONFIG.simulator, 0), []
    for seed in range(150):
        point_at(robot, "rocker", CONFIG.simulator.errors.hint, seed)
        spots.append(robot.world.laser_spot)
    assert np.mean(spots, axis=0) == pytest.approx(LAB.mechanisms["rocker"].position, abs=0.01)
    assert np.std(spots, axis=0)[1:] == pytest.approx((0.01, 0.01), rel=0.2)


def test_the_two_cameras_together_place_the_laser_spot_in_3d():
    bench, place = Bench("drawer"), (0.0, 0.12, 0.05)
    bench.world.laser_spot = transform(bench.world.base.matrix(), bench.stance.to_base(place))
    picture = photograph_around(bench, place, exposure=CONFIG.robot.laser_exposure)
    cloud = bench.stance.to_site(finish(bench.robot, bench.robot.scan()).cloud())
    assert lift_spot(picture, cloud, find_spot(picture.pixels)) == pytest.approx(place, abs=0.008)
