"""Dividing a figure's room among its panels."""

from PySide6.QtCore import QRectF


def split(rect: QRectF, share: float, stacked: bool) -> tuple[QRectF, QRectF]:
    """The first part has `share` of the width or, if stacked, of the height."""
    first, second = QRectF(rect), QRectF(rect)
    if stacked:
        first.setHeight(rect.height() * share)
        second.setTop(first.bottom())
    else:
        first.setWidth(rect.width() * share)
        second.setLeft(first.right())
    return whole(first), whole(second)


def whole(rect: QRectF) -> QRectF:
    """On whole pixels, so that neighbours share an edge and never a pixel."""
    left, top = round(rect.left()), round(rect.top())
    return QRectF(left, top, round(rect.right()) - left, round(rect.bottom()) - top)
