"""The errand in the simulator, with a rocker that the robot has really been taught."""

import shutil
from functools import partial

import pytest
from tables import CONFIG, TableStage

from etude.behaviors.attributes.tasks import QueueTasks
from etude.learning.attributes.inquiry import Task
from etude.learning.store.workspace import Workspace
from etude.robots.jobs import RobotFault
from etude.robots.sim.faults import FaultyRobot
from etude.trees.errand import errand_tree


@pytest.fixture(scope="module")
def rocker(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("rocker"), write=True) as workspace:
        session = TableStage(workspace).session
        assert session.teach("rocker", "rocker").succeeded
        assert session.do("rocker", "off").succeeded
    return workspace.path


@pytest.fixture
def dark(rocker, tmp_path):
    with Workspace(shutil.copytree(rocker, tmp_path / "copy"), write=True) as workspace:
        stage = TableStage(workspace)
        stage.world.set_state("rocker", "off")
        yield stage


def errand(stage, meanwhile=lambda: None, objects=("can-1",), learning=True):
    tasks = [Task(name, ("heavy",), learning) for name in objects]
    return stage.run(errand_tree(QueueTasks(tasks)), meanwhile)


def is_lifted(stage):
    return stage.world.item is not None and stage.rise() > 0.05


def test_in_the_dark_the_light_is_on_for_the_object_and_off_again_afterwards(dark):
    lights = set()
    assert errand(dark, lambda: is_lifted(dark) and lights.add(dark.world.state("rocker"))).succeeded
    assert (lights, dark.world.state("rocker")) == ({"on"}, "off")
    assert [lesson.object for lesson in dark.kept] == ["can-1"]
    assert dark.robot.is_tucked()


def test_a_light_that_was_on_is_left_on(table):
    assert errand(table, learning=False).succeeded
    assert (table.world.state("rocker"), len(table.context.reported), table.kept) == ("on", 1, [])


def test_in_the_dark_with_no_switch_it_touches_nothing(table):
    table.world.set_state("rocker", "off")
    assert "no switch has been taught as rocker" in errand(table).reason
    assert table.world.item is None


def test_a_fault_stores_nothing_and_the_object_and_the_light_are_still_seen_to(dark):
    async def jam():
        raise RobotFault("the arm is stuck")

    dark.hand.shake = jam
    assert "the arm is stuck" in errand(dark).reason
    assert (dark.kept, dark.world.state("rocker"), is_lifted(dark), dark.robot.is_tucked()) == ([], "off", False, True)


def test_after_ctrl_c_it_sets_the_object_down_and_tucks_but_does_not_drive(dark):
    poses = []

    def press_once():
        if is_lifted(dark) and not poses:
            poses.append(dark.robot.base_pose())
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        errand(dark, press_once)
    assert abs(dark.rise()) < 0.002
    assert dark.robot.is_tucked()
    assert (poses, dark.kept) == ([dark.robot.base_pose()], [])


def test_after_a_run_stop_it_does_the_task_again_and_remembers_the_light(dark):
    stops = []

    def press_for_ten_seconds():
        if is_lifted(dark) and not stops:
            stops.append(dark.robot.now())
        dark.robot.set_run_stop(bool(stops) and dark.robot.now() < stops[0] + 10)

    assert errand(dark, press_for_ten_seconds).succeeded
    assert (len(stops), len(dark.kept), dark.world.state("rocker")) == (1, 1, "off")


def test_a_lost_object_is_asked_for_and_the_task_goes_on(table):
    requests, place, taken = [], table.attendant.place, []
    table.attendant.place = lambda name, loss: requests.append(loss) or place(name, loss)

    def take_it_once():
        if is_lifted(table) and not taken:
            taken.append(True)
            table.world.item_pose()[:3] = 1.0, 3.0, 0.1

    assert errand(table, take_it_once).succeeded
    assert requests[:2] == [None, "is not within reach on the table"]
    assert len(table.kept) == 1


def test_it_charges_between_tasks(table):
    table.robot.charge = CONFIG.robot.low_battery + 0.002
    assert errand(table, objects=["can-1", "box-1"]).succeeded
    assert (len(table.kept), table.robot.charge > 0.9) == (2, True)


def test_it_recovers_from_empty_clouds(workspace):
    stage = TableStage(workspace, partial(FaultyRobot, faults=["empty_cloud"]))
    assert errand(stage, objects=["can-1", "box-1", "bottle-1"]).succeeded
    assert stage.robot.strikes
    assert len(stage.kept) == 3
