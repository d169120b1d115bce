import numpy as np

from etude.behaviors.table.errand import GoToTable
from etude.perception.geometry import transform


def test_ends_with_the_spot_at_its_stance_and_the_arm_still_in(table):
    assert table.run(GoToTable()).succeeded
    spot = transform(table.world.base.inverse().matrix(), table.table.site.spot)
    assert np.linalg.norm(spot[:2] - table.table.config.stance) < table.table.config.reach
    assert table.robot.is_tucked()


def test_fails_where_the_cloud_shows_no_table(table):
    table.table.site = table.table.site.model_copy(update={"spot": (2.0, 3.6, 0.75)})
    assert "no table" in table.run(GoToTable()).reason


def test_interruption_stops_the_drive(table):
    start = table.robot.base_pose()
    table.interrupt(GoToTable(), after=1.0)
    assert table.robot.base_pose() == start
