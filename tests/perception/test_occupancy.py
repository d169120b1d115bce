import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image
from scipy.spatial import KDTree

from etude.perception.geometry import Pose2D, transform
from etude.perception.occupancy import OccupancyMap
from etude.robot_config.errors import BadInput

ORIGINS = st.builds(Pose2D, st.floats(-9, 9), st.floats(-9, 9), st.floats(-3, 3))


def two_rooms(origin=Pose2D(0, 0, 0)):  # noqa: B008
    """6 by 4 m, with a wall at x = 3 whose door runs from y = 2.5 to 3.5."""
    free = np.ones((80, 120), bool)
    free[:50, 60] = free[70:, 60] = False
    return OccupancyMap(free, 0.05, origin)


def on_map(floor, *places):
    return transform(floor.origin.matrix(), [(x, y, 0) for x, y in places])[:, :2]


def length(path):
    return np.linalg.norm(np.diff(path, axis=0), axis=1).sum()


@given(ORIGINS)
def test_clearance_is_the_distance_to_a_wall_or_the_maps_edge_wherever_the_origin_is(origin):
    floor = two_rooms(origin)
    places = on_map(floor, (2.525, 1.525), (0.325, 2.025), (3.025, 1.025), (-1, 2), (7, 2))
    assert floor.clearance(places) == pytest.approx([0.475, 0.325, 0, 0, 0], abs=1e-6)


@given(ORIGINS)
def test_a_path_goes_through_the_door_by_a_short_way(origin):
    floor = two_rooms(origin)
    start, door, goal = on_map(floor, (1, 1), (3.025, 2.95), (5, 1))
    path = floor.path(start, goal, 0.4)
    assert path[[0, -1]] == pytest.approx(np.array([start, goal]))
    assert np.linalg.norm(path - door, axis=1).min() < 0.1
    assert length(path) < 1.1 * length([start, door, goal])


def test_a_clear_way_is_straight():
    assert two_rooms().path((1, 1), (2, 3), 0.4).tolist() == [[1, 1], [2, 3]]


@pytest.mark.parametrize(
    ("goal", "radius"),
    [((5, 1), 0.55), ((2.9, 1), 0.4), ((9, 9), 0.4)],
    ids=["narrow door", "at a wall", "off the map"],
)
def test_there_is_no_path_where_the_base_does_not_fit(goal, radius):
    assert two_rooms().path((1, 1), goal, radius) is None


def test_floor_is_near_a_wall_but_not_far_off_the_map():
    assert [two_rooms().has_floor_near(place) for place in ((3.02, 1), (6.5, 2), (8, 2))] == [True, True, False]


def test_paths_across_a_real_house_keep_their_distance_from_every_wall(shared_data):
    house = OccupancyMap.load(shared_data / "maps/aware_home.yaml")

    def centres(cells):
        return (np.argwhere(cells)[:, ::-1] + 0.5) * 0.05 - 50

    floor, radius = centres(house.free), 0.3
    assert 50 < len(floor) * 0.05**2 < 500
    blocked = centres(~house.free)
    walls = KDTree(blocked[((blocked > floor.min(axis=0) - 1) & (blocked < floor.max(axis=0) + 1)).all(axis=1)])
    roomy = floor[house.clearance(floor) > 0.5]
    ends = np.stack([roomy[roomy.argmin(axis=0)], roomy[roomy.argmax(axis=0)]], axis=1)
    paths = [house.path(start, goal, radius) for start, goal in ends]
    assert not any(house.is_clear(start, goal, radius) for start, goal in ends)
    for path in paths:
        assert walls.query(np.linspace(path[:-1], path[1:], 50).reshape(-1, 2))[0].min() >= radius - 0.01


SHADES = np.array([[0, 205, 254], [254, 254, 0]], np.uint8)
MAP_FILE = (
    "image: map.pgm\nresolution: 0.05\norigin: [-1, 2, 0.5]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
)


@pytest.fixture
def load(tmp_path):
    (tmp_path / "map.pgm").write_bytes(b"P5\n# CREATOR: map_saver.cpp 0.050 m/pix\n3 2\n255\n" + SHADES.tobytes())
    (tmp_path / "ascii.pgm").write_bytes(b"P2\r\n# GIMP\r\n3 2\r\n100\r\n0 80 100\r\n100 100 0\r\n")
    Image.fromarray(SHADES).convert("RGBA").save(tmp_path / "edited map.png")
    Image.fromarray(255 - SHADES).save(tmp_path / "negative.png")

    def load(changes):
        text = MAP_FILE
        for old, new in changes.items():
            text = text.replace(old, new.format(folder=tmp_path))
        (tmp_path / "map.yaml").write_text(text)
        return OccupancyMap.load(tmp_path / "map.yaml")

    return load


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"map.pgm": "{folder}/map.pgm"},
        {"map.pgm": "ascii.pgm"},
        {"map.pgm": "edited map.png"},
        {"map.pgm": "negative.png", "negate: 0": "negate: true"},
        {"negate": "mode: trinary\nnegate"},
    ],
    ids=["map_saver", "absolute path", "ascii", "alpha", "negated", "nav2"],
)
def test_a_map_is_read_from_its_bottom_row_up_and_unknown_is_not_free(load, changes):
    floor = load(changes)
    assert floor.free.tolist() == [[True, True, False], [False, False, True]]
    assert (floor.resolution, floor.origin) == (0.05, (-1, 2, 0.5))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({MAP_FILE: ""}, "image: Field required"),
        ({MAP_FILE[MAP_FILE.index("negate") :]: ""}, "negate: Field required"),
        ({"0.196": "0."}, "free_thresh"),
        ({"0.196": "0.001"}, "no cell of map.pgm is free"),
        ({"0.05": "5"}, "resolution"),
        ({"-1,": ".nan,"}, "origin.0"),
        ({"negate": "mode: raw\nnegate"}, "mode: .*not 'raw'"),
        ({"map.pgm": "gone.pgm"}, "cannot read .*gone.pgm"),
        ({"map.pgm": "map.yaml"}, "map.yaml is not a whole"),
    ],
)
def test_a_fault_in_a_map_is_named(load, changes, cause):
    with pytest.raises(BadInput, match=cause):
        load(changes)


@pytest.mark.parametrize(("mode", "free"), [("trinary", [True, False, False]), ("scale", [True, True, False])])
@pytest.mark.parametrize("channels", ["RGBA", "LA"])
def test_transparent_cells_are_read_as_map_server_reads_them(tmp_path, mode, free, channels):
    """Its image_loader.cpp averages opacity in with the colours in the trinary mode, and in no other."""
    white, clear_white, clear_black = (255, 255, 255, 255), (255, 255, 255, 0), (0, 0, 0, 0)
    Image.fromarray(np.array([[white, clear_white, clear_black]], np.uint8)).convert(channels).save(
        tmp_path / "map.png"
    )
    header = f"{{image: map.png, resolution: 0.05, origin: [0, 0, 0], negate: 0, free_thresh: 0.196, mode: {mode}}}"
    (tmp_path / "map.yaml").write_text(header)
    assert OccupancyMap.load(tmp_path / "map.yaml").free.tolist() == [free]
