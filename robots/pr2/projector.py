"""The texture projector, which the camera synchronizer drives."""

from .link import Link
from .settings import Settings

_WHEN_NEEDED = 2
_WITH_PROJECTOR, _WITHOUT_PROJECTOR = 3, 4


class Projector:
    """It is never switched off outright, which would make the synchronizer overwrite every camera's trigger mode.

    Each change of a trigger mode reopens the stereo cameras. So where it can, it is set once and left on: the wide
    pair exposes between its pulses, and the Prosilica holds it back by wire.
    """

    def __init__(self, link: Link, node: str, spoils_pictures: bool) -> None:
        self.settings, self._spoils_pictures = Settings(link, node), spoils_pictures
        self._mode: int | None = None

    async def prepare_for_cloud(self) -> None:
        await self._trigger(_WITH_PROJECTOR)

    async def prepare_for_picture(self) -> None:
        await self._trigger(_WITHOUT_PROJECTOR if self._spoils_pictures else _WITH_PROJECTOR)

    async def _trigger(self, mode: int) -> None:
        if mode != self._mode:
            self._mode = None
            await self.settings.change(
                projector_mode=_WHEN_NEEDED,
                narrow_stereo_trig_mode=mode,
                wide_stereo_trig_mode=_WITHOUT_PROJECTOR,
                prosilica_projector_inhibit=True,
            )
            self._mode = mode
