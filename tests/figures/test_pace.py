import pytest

from explorer.figures import pace


@pytest.mark.parametrize("steps", [1, 7, 60, 1000, 1_000_000])
def test_playback_starts_slowly_and_ends_in_seconds(steps):
    assert pace.position_at(1.0, steps)[0] <= 4
    assert pace.duration(steps) <= 16
    assert pace.position_at(pace.duration(steps) - 0.01, steps)[0] >= 0.98 * steps - 1
    assert all(pace.position_at(pace.time_of(k, steps), steps)[0] == k for k in (0, steps // 2))
