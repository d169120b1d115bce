from etude.behaviors.table.errand import EnoughLight


def test_succeeds_under_the_lamp(table):
    assert table.arrived().run(EnoughLight()).succeeded


def test_fails_by_daylight_alone(table):
    table.arrived().world.set_state("rocker", "off")
    assert "too dark" in table.run(EnoughLight()).reason


def test_interruption_gives_no_verdict(table):
    table.arrived().interrupt(leaf := EnoughLight(), after=0.1)
    assert leaf.feedback_message == ""
