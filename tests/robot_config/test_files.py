"""YAML as people save it, through the configuration: the same settings, or one line that names the cause."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st
from recordings import etude

from etude.robot_config.config import SHIPPED, load_config
from etude.robot_config.errors import BadInput
from etude.robot_config.files import MAX_YAML_BYTES, read_yaml

CLEAN = "learning:\n  gamma: 0.25  # naïve\nskills:\n  rocker:\n    actions:\n      on: {first_guess: 0.03}\n"
DEFAULTS = load_config()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("yaml") / "lab.yaml"


def saved(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_a_file_changes_only_the_keys_that_it_names(path):
    expected = DEFAULTS.model_dump()
    expected["learning"]["gamma"], expected["skills"]["rocker"]["actions"]["on"]["first_guess"] = 0.25, 0.03
    assert load_config(saved(path, CLEAN)).model_dump() == expected


def test_a_list_is_replaced_whole(path):
    assert load_config(saved(path, "learning: {features: {windows: [41]}}")).learning.features.windows == (41,)


SAVED_AS = {
    "notepad": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "powershell": CLEAN.encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "document marks": f"%YAML 1.1\n---\n{CLEAN}...\n",
    "indented": "".join(f"  {line}  \n\n" for line in CLEAN.splitlines()),
    "quoted": CLEAN.replace("0.25", '"0.25"').replace(" on:", " 'on':"),
    "exponent": CLEAN.replace("0.25", "25e-2"),
    "capitals": CLEAN.replace(" on:", " On:"),
    "json": '{"learning": {"gamma": 0.25}, "skills": {"rocker": {"actions": {"on": {"first_guess": 0.03}}}}}',
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_of_saving_gives_the_same_content(path, way):
    assert load_config(saved(path, SAVED_AS[way])) == load_config(saved(path, CLEAN))


@pytest.mark.parametrize("content", ["", "# nothing yet\n", "learning:\n  # gamma: 1\n"])
def test_a_file_with_no_values_changes_nothing(path, content):
    assert load_config(saved(path, content)) == DEFAULTS


def test_a_leading_zero_is_not_octal_and_a_date_is_text(path):
    assert read_yaml(saved(path, "a: [045, -010, 1_000, 2026-13-45]")) == {"a": [45, -10, 1000, "2026-13-45"]}


def test_a_merged_mapping_may_override_a_key_and_be_merged_again(path):
    text = "a: &a {x: 1}\nb: {deeper: &b {<<: *a, x: 2}}\nc: {<<: *b}"
    assert read_yaml(saved(path, text)) == {"a": {"x": 1}, "b": {"deeper": {"x": 2}}, "c": {"x": 2}}


def bomb(template):
    levels = [f"a{n + 1}: &a{n + 1} " + template % ", ".join([f"*a{n}"] * 9) for n in range(12)]
    return "\n".join(["a0: &a0 {x: 1}", *levels, "pr2: {names: {map: *a12}}"])


FAULTS = {
    "misspelt key": ("learning: {gama: 1}", "learning.gama: unknown key"),
    "out of range": ("robot: {arm: {max_force: 500}}", "robot.arm.max_force: .* 80, not 500"),
    "decimal comma": ("learning:\n  gamma: 0,25", "learning.gamma: .*number, not '0,25'"),
    "true for a number": ("simulator: {errors: {hand_eye: true}}", "hand_eye must be a number"),
    "half a calibration": ("simulator: {colour_camera: {width: 640, height: 480}}", "give the whole calibration"),
    "focal length in mm": ("simulator: {colour_camera: {fx: 8}}", "colour_camera.fx"),
    "endless sensor": ("simulator: {stereo_camera: {width: 1000000}}", "stereo_camera.width: .* 8192"),
    "not finite": ("learning: {gamma: .nan}", "finite"),
    "cut after a key": ("learning:\n  gamma:", "learning.gamma: .*number"),
    "cut in a list": ("learning: {features: {windows: [41,", "line 1: while parsing"),
    "tab": ("learning:\n\tgamma: 1", r"line 2: .*'\\t'"),
    "no-break spaces": ("learning:\n\xa0\xa0gamma: 1", r"\\xa0\\xa0gamma: unknown key"),
    "line break in a key": ('"a\\nb": 1', r"a\\nb: unknown key"),
    "repeated key": ("learning: {gamma: 1}\nlearning: {gamma: 2}", "line 2: 'learning' is given twice"),
    "two documents": ("a: 1\n---\nb: 2", "expected a single document"),
    "no mapping": ("gamma = 0.25", "must hold `key: value` lines"),
    "list as a key": ("[a]: 1", "line 1: a key must be a plain name"),
    "latin-1": (CLEAN.encode("latin-1"), "save it as UTF-8"),
    "binary": (bytes(100), "save it as UTF-8"),
    "python object": ("a: !!python/name:os.getcwd", "line 1: could not determine a constructor"),
    "wrong tag": ("a: !!float x", "does not fit its !! tag"),
    "endless number": ("learning: {gamma: " + "9" * 5000 + "}", "learning.gamma"),
    "oversized": ("#" * (MAX_YAML_BYTES + 1), "limit of 1 MB"),
    "alias bomb": (bomb("[%s]"), "limit of 100,000 values"),
    "merge bomb": (bomb("{<<: [%s]}"), "limit of 100,000 values"),
    "alias of itself": ("a: &a [*a]", "limit of 100,000 values"),
    "deep": ("a:\n" + "- " * 2000, "nested too deeply"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_gets_one_short_line_and_exit_code_2(path, fault):
    content, cause = FAULTS[fault]
    code, out, err = etude("bench", "photos", "--data", path.parent, "--config", saved(path, content))
    assert (code, out) == (2, "")
    assert re.fullmatch(f"etude: {re.escape(str(path))}(?=.{{,150}}\n).*{cause}.*\n", err)


@pytest.mark.parametrize("name", ["missing.yaml", "."])
def test_a_path_that_is_no_file_is_named(tmp_path, name):
    with pytest.raises(BadInput, match=f"cannot read {tmp_path}"):
        load_config(tmp_path / name)


@settings(max_examples=100)
@given(st.integers(0, 1200), st.integers(0, 400), st.text("{}[]:,-&*!|>'\"%@? \n\t<0x", max_size=4))
def test_a_mangled_file_is_a_mapping_or_bad_input(path, start, lost, typed):
    text = (SHIPPED / "skills.yaml").read_text(encoding="utf-8")
    with suppress(BadInput):
        assert isinstance(read_yaml(saved(path, text[:start] + typed + text[start + lost :])), dict)


def test_a_file_for_the_release_may_name_its_controller_and_its_heads_action(tmp_path):
    names = "{cartesian_controller: etude_cart, head: /pr2/head_traj_controller/point_head_action}"
    (tmp_path / "lab.yaml").write_text(f"pr2: {{names: {names}}}")
    upgraded = load_config(tmp_path / "lab.yaml").pr2.names
    assert upgraded.head_trajectory == "/pr2/head_traj_controller/joint_trajectory_action"
