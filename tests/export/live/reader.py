"""Using a live page as its reader does, and looking into its file."""

import gzip
import io
import json
import re
from base64 import b64decode

from PIL import Image

WIDE = (1280, 720)  # the size at which a 16:9 figure is recorded


class Reader:
    def __init__(self, tab, page):
        self.tab, self.page = tab, page
        self.find("#page").wait_for()

    def find(self, selector):
        return self.page.locator(selector)

    def control(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True)

    def click(self, name):
        self.control("button", name).click()

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)

    def slider(self, name):
        return self.control("slider", name)

    def value(self, name):
        return self.slider(name).get_attribute("aria-valuetext")

    def wait_for_value(self, name, text):
        self.slider(name).and_(self.find(f'[aria-valuetext="{text}"]')).wait_for()

    def wait_for_text(self, selector, text):
        self.find(selector).filter(has_text=text).wait_for(state="attached")

    def go_to(self, number):
        """By the list of slides. It is open once its drawing has replaced the one before."""
        self.find("#picture > *").first.evaluate("part => part.id = 'before'")
        self.control("combobox", "Slide").select_option(index=number - 1)
        self.find("#before").wait_for(state="detached")

    @property
    def drawn(self):
        """The text in the figure."""
        return " ".join(self.find("#picture text").all_text_contents())

    def picture(self):
        """The figure, in a window that leaves it at its own size."""
        self.tab.set_viewport_size({"width": WIDE[0], "height": 1000})
        self.find("#page").evaluate("page => page.style.justifyContent = 'start'")  # whole pixels
        return Image.open(io.BytesIO(self.find("#figure").screenshot()))


def blocks(path):
    found = re.findall(r'id="([\w-]+)">([\w+/=]+)</script>', path.read_text(encoding="utf-8"))
    return {name: gzip.decompress(b64decode(data)) for name, data in found}


def all_text(path):
    """All that someone who unpacks the file can read."""
    packed = (data.decode() for name, data in blocks(path).items() if "font" not in name)
    markup = re.sub(r">[\w+/=]+</script>", "", path.read_text(encoding="utf-8"))
    return "\n".join([markup, *packed])


def slides(path):
    return json.loads(blocks(path)["script"])["slides"]
