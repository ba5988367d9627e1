"""What a camera sees of the Bowl view, but for the runs: the axes and the surface."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.contours.surround import axis_name
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.side_views.bowl.floor import Floor
from explorer.figures.side_views.bowl.height_map import HeightMap
from explorer.figures.side_views.three_d.axes import Axes3D, Axis3D
from explorer.figures.side_views.three_d.camera import FLOOR, Camera
from explorer.figures.style import Style, mix

_UNSEEN = 2e-3  # of the box's height: about half a pixel


class Scenery:
    def __init__(self, rect: QRectF, style: Style, floor: Floor, camera: Camera) -> None:
        self.rect, self.style, self.floor, self.camera = rect, style, floor, camera
        first, second = (
            axis_name(floor.cost, index, style, key=key)
            for index, key in zip(floor.plane.axes, "xy", strict=True)
        )
        limits = floor.middle + FLOOR[[0, 2], :2] * floor.size
        self.axes = Axes3D(rect, style, camera, limits, (first, second))
        self._axes_drawing = CachedDrawing(rect)
        self._surface: HeightMap | None = None
        self._drawing, self._uses = CachedDrawing(camera.area), 0
        self._heights: tuple[float, float, Axis3D] | None = None

    def height_axis(self, height_map: HeightMap, moving: bool) -> Axis3D:
        """In motion, the same object until its ticks would visibly move."""
        bottom, depth, last = height_map.bottom, height_map.depth, self._heights
        if last is None or last[1] != depth or abs(last[0] - bottom) > moving * _UNSEEN * depth:
            limits = np.array([bottom, bottom + depth])
            last = bottom, depth, self.axes.height_axis(limits, self.floor.cost.cost_symbol)
        self._heights = last
        return last[2]

    def paint(self, canvas: Canvas, height_map: HeightMap) -> None:
        self._axes_drawing.paint(canvas, self.axes.paint)
        if not self.camera.flat:
            self.height_axis(height_map, canvas.moving).paint(canvas)
        if height_map is not self._surface:
            # After a surface that lasted, the next is likely to last too, and is cached at once.
            self._drawing = self._drawing if self._uses > 1 else CachedDrawing(self.camera.area)
            self._surface, self._uses, self._drawing.layer = height_map, 0, None
        self._uses += 1
        with canvas.clipped(self.camera.area):
            self._drawing.paint(canvas, partial(self._draw, height_map))

    def _draw(self, height_map: HeightMap, canvas: Canvas) -> None:
        theme, bands = canvas.theme, height_map.bands(self.camera)
        faint, smooth = mix(theme.ring, theme.paper, 0.5), not canvas.moving
        for number, (upper, under) in enumerate(bands):
            ink = mix(theme.band_low, theme.band_high, number / (len(bands) - 1))
            for fill in upper.fills:
                canvas.fill(fill, ink=ink, smooth=smooth)
            # The near wall is glass, or it would hide the path.
            for fill in under.fills:
                canvas.fill(fill, ink=mix(ink, theme.band_low, 0.35), opacity=0.3, smooth=False)
            for line in bands[number - 1][0].lines if number else ():
                canvas.curve(line, theme.ring, 0.8)
            for line in under.lines:
                canvas.curve(line, faint if number < len(bands) - 1 else theme.ring, 0.8)
        canvas.lines(self.camera.segments(height_map.cut_edge()), faint, canvas.hairline)
        for line in bands[-1][0].lines if bands else ():
            canvas.curve(line, theme.ring, 0.8)
