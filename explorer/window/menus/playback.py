"""The Playback menu."""

from functools import partial

from explorer.window.commands import Commands
from explorer.window.playback import Playback


def add_playback_menu(commands: Commands, playback: Playback) -> None:
    menu = commands.add_menu("&Playback")
    add = partial(commands.add, menu)

    def scrub(direction: int) -> None:
        playback.skip(direction * max(playback.last // 10, 1))

    add("play", "Play or pause", "Play or pause", playback.toggle, ["Space", "K"], short="Play")
    add("forward", "Step", "One step forward", partial(playback.skip, 1), ["Right"])
    add("back", "Step back", "One step back", partial(playback.skip, -1), ["Left"])
    tip = "A tenth of the run forward"
    add("scrub forward", "Skip forward", tip, partial(scrub, 1), ["Shift+Right"])
    add("scrub back", "Skip back", "A tenth of the run back", partial(scrub, -1), ["Shift+Left"])
    add("first", "First step", "Go to the start", partial(playback.seek, 0), ["Home"])
    add("last", "Last step", "Go to the end", lambda: playback.seek(playback.last), ["End"])
    menu.addSeparator()
    add("faster", "Faster", "Play faster", partial(playback.change_speed, 1), ["F"])
    add("slower", "Slower", "Play more slowly", partial(playback.change_speed, -1), ["Shift+F"])
    add(
        "loop",
        "Loop",
        "Play again and again",
        lambda: playback.set_loop(not playback.loop),
        ["L"],
        checked=lambda: playback.loop,
    )
