import mujoco
import numpy as np
import pytest
from simulated import LAB, Bench, only_errors

from etude.perception.geometry import Pose2D
from etude.robots.contract.waiting import finish
from etude.robots.jobs import Reason, RobotFault
from etude.robots.sim.scenery import Scenery

SHAPES = """<mujoco><asset>
<texture name="t" type="2d" builtin="checker" rgb1="1 0 0" rgb2="0 0 1" width="8" height="8"/>
<material name="m" texture="t"/><mesh name="wedge" vertex="0 0 0  .3 0 0  0 .3 0  0 0 .3"/>
</asset><worldbody>
<geom type="box" size=".1 .2 .3" euler="10 20 30" material="m"/><geom type="sphere" size=".2" pos="1 0 0"/>
<geom type="capsule" size=".1 .2" pos="2 0 0" euler="0 40 0"/><geom type="cylinder" size=".2 .1" pos="3 0 0"/>
<geom type="ellipsoid" size=".1 .2 .3" pos="4 0 0"/><geom type="mesh" mesh="wedge" pos="4.9 -.1 0"/>
</worldbody></mujoco>"""


@pytest.mark.parametrize("geom", range(6))
def test_every_kind_of_shape_is_where_mujocos_own_rays_find_it_and_a_texture_shows(geom):
    model = mujoco.MjModel.from_xml_string(SHAPES)
    scenery = Scenery(model, data := mujoco.MjData(model), range(model.ngeom))
    scenery.update()
    eye, rays = np.array([geom, 0.0, 2.0]), np.random.default_rng(0).normal((0, 0, -1), (0.012, 0.012, 0), (30, 3))
    hits = scenery.cast(eye, rays)
    expected = [mujoco.mj_ray(model, data, eye, ray, None, True, -1, np.zeros(1, np.int32)) for ray in rays]
    assert hits.distances == pytest.approx(expected, abs=0.006)
    assert (len(np.unique(scenery.colours(hits), axis=0)) > 1) == (geom == 0)


def test_the_arm_hides_the_wall_casts_a_shadow_and_is_left_out_of_the_cloud():
    bench = Bench("rocker", config=only_errors())
    robot = bench.robot
    clear = finish(robot, robot.photograph(binning=16, exposure=0.015)).pixels.mean(axis=2)
    finish(robot, robot.untuck(bench.stance.to_base((-0.1, 0.0, 0.0)), 0.0, 0.0))
    assert (finish(robot, robot.photograph(binning=16, exposure=0.015)).pixels.mean(axis=2) < 0.5 * clear).mean() > 0.02
    scan = finish(robot, robot.scan())
    assert bench.stance.to_site(scan.cloud(with_arm=True))[:, 0].min() < -0.08
    assert bench.stance.to_site(scan.cloud())[:, 0].min() > -0.03


def test_the_base_cannot_shift_into_a_drawer_that_the_map_does_not_show():
    robot = Bench("drawer", LAB.model_copy(update={"mechanisms": {"drawer": LAB.mechanisms["drawer"]}})).robot
    robot.world.data.joint("drawer+0-1").qpos[0] = 0.35
    with pytest.raises(RobotFault) as fault:
        finish(robot, robot.shift(Pose2D(0.4, 0.0, 0.0)))
    assert fault.value.reason == Reason.BLOCKED_PATH
    robot.world.data.joint("drawer+0-1").qpos[0] = 0.0
    finish(robot, robot.shift(Pose2D(0.4, 0.0, 0.0)))


def test_an_arm_that_would_swing_through_a_wall_stays_tucked():
    robot = Bench("rocker").robot
    finish(robot, robot.shift(Pose2D(0.3, 0.0, 0.0)))
    with pytest.raises(RobotFault) as fault:
        finish(robot, robot.untuck((0.6, 0.2, 1.1), 0.0, 0.0))
    assert (fault.value.reason, robot.is_tucked()) == (Reason.OBSTRUCTED, True)
