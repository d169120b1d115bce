"""Features of what the hand felt. They are the same for every motion: which of them matter is learned."""

import numpy as np

from .trace import Trace

_PHASES = 3
_VIBRATION_BANDS = np.array([20, 50, 80, 140, 200, 251])
"""The bands' edges, in Hz. Below them lies the arm's own motion."""
_AUDIO_BANDS = np.geomspace(100, 8000, 13)
_FRAME_SECONDS, _LOUDEST = 0.032, 4


def haptic_features(trace: Trace) -> dict[str, np.ndarray]:
    """One vector for each sense that recorded enough."""
    features = {}
    if len(trace.touches) >= _PHASES:
        gaps, pressures, efforts = map(np.array, zip(*trace.touches, strict=True))
        features["gap"] = 1000 * _phases(gaps[0] - gaps)
        features["pressure"] = _phases(pressures) / 1000
        # Some arms report no efforts.
        if efforts.size:
            features["effort"] = _phases(efforts)
    for name, samples, rate, bands, floor in (
        ("vibration", trace.accelerations, trace.acceleration_rate, _VIBRATION_BANDS, 1e-2),
        ("audio", trace.audio, trace.audio_rate, _AUDIO_BANDS, 1e-5),
    ):
        if len(samples) >= _FRAME_SECONDS * rate >= 2:
            features[name] = _spectrum(np.reshape(samples, (len(samples), -1)), rate, bands, floor)
    return features


def _phases(samples: np.ndarray) -> np.ndarray:
    """The mean of each channel in the beginning, middle and end of the motion."""
    return np.ravel([part.mean(axis=0) for part in np.array_split(samples, _PHASES)])


def _spectrum(samples: np.ndarray, rate: float, bands: np.ndarray, floor: float) -> np.ndarray:
    """Each band's level in its loudest frames, where the knocks are, in decibels. `samples` has a column an axis."""
    length = round(_FRAME_SECONDS * rate)
    frames = np.lib.stride_tricks.sliding_window_view(samples, length, axis=0)[:: length // 2]
    frames = (frames - frames.mean(axis=2, keepdims=True)) * np.hanning(length)
    power = (np.abs(np.fft.rfft(frames) / length) ** 2).sum(axis=1)
    band = np.digitize(np.fft.rfftfreq(length, 1 / rate), bands)
    levels = np.sqrt(power @ (band[:, None] == np.arange(1, len(bands))))
    return 20 * np.log10(1 + np.sort(levels, axis=0)[-_LOUDEST:].mean(axis=0) / floor)
