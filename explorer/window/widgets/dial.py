"""A named number with a field and a slider."""

import math
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.window.widgets.basics import column, label, row
from explorer.window.widgets.field import Field, number_text
from explorer.window.widgets.slider import Slider


class Dial(QWidget):
    """`changed(text, gesture)` gets what was typed, or the slider's value as if it had been."""

    def __init__(
        self,
        name: str,
        tip: str,
        changed: Callable[[str, object], object],
        span: tuple[float, float],
        *,
        log: bool = False,
        decimals: int | None = None,
    ) -> None:
        super().__init__()
        self.span, self._log, self._decimals = span, log, decimals
        self.field = Field(name, tip, lambda text: changed(text, None), 88)
        self.slider = Slider(
            name, tip, lambda share, gesture: changed(self._text_at(share), gesture)
        )
        self.setLayout(column(row(label(name), None, self.field), self.slider, spacing=0))

    def show_value(self, value: float) -> None:
        low, high = self.span
        self.field.show_value(number_text(value, 4))
        if self._log:
            self.slider.show_share(math.log(max(value, low) / low) / math.log(high / low))
        else:
            self.slider.show_share((value - low) / (high - low))

    def _text_at(self, share: float) -> str:
        low, high = self.span
        value = low * (high / low) ** share if self._log else low + share * (high - low)
        return f"{value:.3g}" if self._decimals is None else f"{value:z.{self._decimals}f}"
