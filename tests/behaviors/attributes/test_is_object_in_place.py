from etude.behaviors.attributes.object import CarryObjectBack, IsObjectInPlace


def test_an_object_that_was_touched_is_in_place_only_once_it_has_been_seen_there(table):
    table.given().explore("look", "press")
    assert not table.run(IsObjectInPlace()).succeeded
    assert table.run(CarryObjectBack()).succeeded
    assert table.run(IsObjectInPlace()).succeeded
