"""A small made-up dataset in which only a look tells colour, and only a lift tells weight."""

import numpy as np
import yaml

from etude.behaviors.attributes.context import Exploration
from etude.behaviors.common.leaf import InlineExecutor
from etude.learning.attributes.agent import Agent
from etude.learning.attributes.lessons import Recording
from etude.learning.attributes.planners import planner_named
from etude.robot_config.attributes import Repertoire
from etude.robot_config.config import load_config
from etude.robots.recorded.dataset import Dataset
from etude.robots.recorded.explorer import RecordedExplorer
from etude.robots.recorded.playback import Playback

CONFIG = load_config().attributes
ACTIONS = """\
start: unseen
actions:
  look:  {from: unseen, to: seen,   seconds: 1}
  tap:   {from: seen,   to: seen,   seconds: 15}
  lift:  {from: seen,   to: lifted, seconds: 10, success: 0.8}
  reset: {from: lifted, to: unseen, seconds: 5, senses: false}
"""
REPERTOIRE = Repertoire.model_validate(yaml.safe_load(ACTIONS))
SENSES = {"look": {"colour": "red", "shape": "tall"}, "tap": {"audio": None}, "lift": {"effort": "heavy"}}
RED_HEAVY_CAN, PLAIN_CAN = "can3", "can0"


def make_cans(count=40, noise=0.12, trials=3):
    """Can number n is red, heavy and tall according to the bits of n."""
    rng = np.random.default_rng(0)
    labels = {f"can{n}": {"red": bool(n & 1), "heavy": bool(n & 2), "tall": bool(n & 4)} for n in range(count)}
    recordings = [
        Recording(
            name,
            action,
            str(trial),
            {sense: rng.normal(2 + truth.get(word, 0), noise, 3).round(3) for sense, word in senses.items()},
        )
        for name, truth in labels.items()
        for action, senses in SENSES.items()
        for trial in range(1, trials + 1)
    ]
    return Dataset(REPERTOIRE, recordings, labels)


CANS = make_cans()


def make_agent(planner="calibrated", dataset=CANS, taught=slice(8, None), config=CONFIG):
    """An agent that has been given a slice of the cans. By default the first eight are new to it."""
    lessons = [dataset.lesson(name) for name in sorted(dataset.objects, key=lambda name: int(name[3:]))[taught]]
    return Agent(planner_named(planner, config), dataset.repertoire, config, np.random.default_rng(1), lessons)


def make_exploration(agent=None, dataset=CANS, seed=0, keep=lambda lesson: None, executor=None):
    robot = RecordedExplorer(Playback(dataset, np.random.default_rng(seed)))
    return Exploration(robot, agent or make_agent(), executor or InlineExecutor(), keep)


def write_lab(folder, dataset=CANS):
    """Saves the cans in the layout for a lab's own recordings."""
    folder.mkdir(exist_ok=True)
    (folder / "actions.yaml").write_text(ACTIONS)
    rows = [["object", *dataset.words]]
    rows += [[name, *("yes" if known[w] else "no" for w in dataset.words)] for name, known in dataset.labels.items()]
    tables = {"labels": rows}
    for action, senses in SENSES.items():
        tables[action] = [["object", "trial", *(f"{sense}_{n}" for sense in senses for n in (1, 2, 3))]] + [
            [name, recording.trial, *(str(value) for sense in senses for value in recording.features[sense])]
            for name in dataset.objects
            for recording in dataset.trials(name, action)
        ]
    for name, table in tables.items():
        (folder / f"{name}.csv").write_text("".join(",".join(row) + "\n" for row in table))
    return folder
