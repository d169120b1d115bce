"""demo, in the room that the manual gives as an example."""

import json

from manual import code_in
from recordings import etude


def test_a_room_of_ones_own_has_its_mechanisms_taught_and_used(tmp_path):
    (room := tmp_path / "room.yaml").write_text(code_in("simulator.md", "Rooms", "yaml"))
    code, out, err = etude("demo", "--room", room, "--workspace", tmp_path / "workspace", "--json")
    rows = [(row["site"], row["action"], row["converged"], row["succeeded"]) for row in json.loads(out)["actions"]]
    assert (code, rows) == (0, [("hall", "on", True, True), ("hall", "off", True, True)])

    steps = ["Teach hall", "Practise hall", "Do hall off", "Do hall on", "The errand is left out"]
    assert sorted(line.partition(":")[0] for line in err.splitlines()) == sorted(steps)
