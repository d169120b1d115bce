"""What a workspace has learned of objects, at the robot's table and from datasets: its words, and their export."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...behaviors.table.explorer import SENSORS, TIMINGS, pr2_repertoire
from ...learning.attributes.lessons import Lesson
from ...learning.attributes.vocabulary import KnownWord, vocabulary
from ...learning.store.lessons import LessonStore
from ...learning.store.workspace import Workspace
from ...robot_config.attributes import AttributesConfig, Repertoire
from ...robot_config.errors import BadInput
from ...robots.recorded.export import NOTHING_TO_EXPORT, LabSheets


@dataclass(frozen=True)
class _Source:
    name: str
    lessons: Sequence[Lesson]
    config: AttributesConfig
    repertoire: Repertoire | None
    """Unknown for a dataset that was last explored in a workspace of format 1."""


def words_of(workspace: Workspace, config: AttributesConfig) -> list[tuple[str, KnownWord]]:
    """Each word, with where it was learned."""
    return [(each.name, word) for each in _sources(workspace, config) for word in vocabulary(each.lessons, each.config)]


def export_lessons(workspace: Workspace, config: AttributesConfig, folder: Path) -> dict[Path, LabSheets]:
    """The first robot's go into the folder, and each other's into one inside it, since their features differ."""
    sheets = []
    for source in _sources(workspace, config):
        if source.repertoire is None:
            raise BadInput("the workspace does not know its dataset's actions; run `etude explore --data` once more")
        sheets.append(LabSheets(source.repertoire, source.lessons))
    if not (sheets := [each for each in sheets if each.words]):
        raise BadInput(NOTHING_TO_EXPORT)
    exports = {folder / f"robot-{index + 1}" if index else folder: each for index, each in enumerate(sheets)}
    for path, each in exports.items():
        each.write(path)
    return exports


def _sources(workspace: Workspace, config: AttributesConfig) -> list[_Source]:
    """The table's first."""

    def source(store: LessonStore) -> _Source:
        if store.sensors == SENSORS:
            repertoire = pr2_repertoire(workspace.recall(TIMINGS) or {}, config.handling)
            return _Source("table", store.lessons(), config.at_table(), repertoire)
        name, repertoire = store.source() or ("dataset", None)
        return _Source(name, store.lessons(), config, repertoire)

    return [source(store) for store in sorted(LessonStore.all_in(workspace), key=lambda each: each.sensors != SENSORS)]
