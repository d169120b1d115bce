from etude.behaviors.table.errand import LightLeftAlone


def test_succeeds_until_the_robot_takes_charge(table):
    assert table.run(LightLeftAlone()).succeeded


def test_fails_afterwards_however_often_it_is_run_and_stopped(table):
    table.context.has_switched_light = True
    assert [table.run(LightLeftAlone()).succeeded for _ in range(2)] == [False, False]
