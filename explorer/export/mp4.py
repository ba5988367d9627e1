"""MP4 that plays in PowerPoint, Keynote and browsers: H.264, yuv420p and even sides."""

from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from PySide6.QtCore import QSize

from explorer.export.clip import FRAMES_A_SECOND, Clip
from explorer.export.frames import frames
from explorer.progress import Progress

_QUALITY = {"crf": "18", "preset": "veryfast", "tune": "animation"}
# Players guess at an untagged video's colours, and differently.
_COLOURS = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "iec61966-2-1"}


def write_mp4(path: Path, clip: Clip, size: QSize, progress: Progress) -> None:
    size = QSize(size.width() // 2 * 2, size.height() // 2 * 2)
    with av.open(str(path), "w", "mp4", options={"movflags": "+faststart"}) as video:
        stream = video.add_stream("libx264", FRAMES_A_SECOND, _QUALITY | _COLOURS)
        stream.width, stream.height, stream.pix_fmt = size.width(), size.height(), "yuv420p"
        converter, tick = VideoReformatter(), 0
        for frame in frames(clip, size):
            channels = frame.pixels.view(np.uint8).reshape(size.height(), size.width(), 4)
            picture = converter.reformat(
                av.VideoFrame.from_numpy_buffer(channels, "bgra"),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
            )
            for _ in range(frame.ticks):
                progress(tick / clip.ticks)
                picture.pts, tick = tick, tick + 1
                video.mux(stream.encode(picture))
        video.mux(stream.encode())
