from etude.behaviors.table.errand import BringHandOut


def test_the_hand_waits_above_the_table_and_is_not_taken_for_an_object(table):
    assert table.arrived().run(BringHandOut()).succeeded
    assert table.robot.hand().position[2] > table.table.site.spot[2] + 0.05
    assert table.do(table.table.find_object()) is None


def test_fails_under_the_run_stop(table):
    table.arrived().robot.set_run_stop(True)
    assert "run-stop" in table.run(BringHandOut()).reason


def test_interruption_leaves_the_arm_in(table):
    table.arrived().interrupt(BringHandOut(), after=1.0)
    assert table.robot.is_tucked()
