from etude.behaviors.table.errand import SetObjectDown


def test_the_object_is_on_the_table_before_the_fingers_open(table):
    table.given().explore("lift")
    falls = []
    outcome = table.run(SetObjectDown(), lambda: falls.append(table.robot.hand().gap > 0.07 and table.rise() > 0.003))
    assert outcome.succeeded
    assert not any(falls)
    assert abs(table.rise()) < 0.002 < 0.07 < table.robot.hand().gap


def test_with_nothing_to_do_it_takes_no_time(table):
    assert table.run(SetObjectDown()).succeeded
    assert table.robot.now() == 0


def test_fails_under_the_run_stop(table):
    table.given().explore("lift")
    table.robot.set_run_stop(True)
    assert "run-stop" in table.run(SetObjectDown()).reason


def test_after_an_interruption_it_still_holds_the_object_and_can_finish(table):
    table.given().explore("lift")
    table.interrupt(SetObjectDown(), after=0.3)
    assert table.rise() > 0.04
    assert table.run(SetObjectDown()).succeeded
    assert abs(table.rise()) < 0.002
