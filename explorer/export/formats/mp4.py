"""MP4 that plays in PowerPoint, Keynote and browsers: H.264, yuv420p and even sides."""

from typing import BinaryIO

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from PySide6.QtCore import QSize

from explorer.export.clip import FRAMES_A_SECOND, clip_of
from explorer.export.page import Page
from explorer.progress import Progress

_QUALITY = {"crf": "18", "preset": "veryfast", "tune": "animation"}
# Players guess at an untagged video's colours, and differently.
_COLOURS = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "iec61966-2-1"}


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    clip = clip_of(pages[0])
    width, height = (side // 2 * 2 for side in pages[0].settings.size)
    # By name, since faststart opens the file again to move its index to the front.
    with av.open(file.name, "w", "mp4", options={"movflags": "+faststart"}) as video:
        stream = video.add_stream("libx264", FRAMES_A_SECOND, _QUALITY | _COLOURS)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        converter, done, frames = VideoReformatter(), 0, clip.frames
        for shot, pixels, _ in clip.painted(QSize(width, height)):
            channels = pixels.view(np.uint8).reshape(height, width, 4)
            picture = converter.reformat(
                av.VideoFrame.from_numpy_buffer(channels, "bgra"),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
            )
            for _ in range(shot.frames):
                progress(done / frames)
                picture.pts, done = done, done + 1
                video.mux(stream.encode(picture))
        video.mux(stream.encode())
