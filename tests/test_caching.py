import gc
import threading
import weakref

import pytest
from msgspec.structs import replace

from explorer.caching import forget_unused, remembered
from explorer.errors import Cancelled
from explorer.progress import reporting_to
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import scene_of


class Thing:
    pass


def cancel(share):
    raise Cancelled


def test_a_result_in_use_is_found_after_it_has_left_the_cache():
    make = remembered(1)(lambda number: Thing())
    held, dropped = make(0), weakref.ref(make(1))
    make(2)
    assert make(0) is held and dropped() is None


def test_a_result_that_is_its_own_input_is_let_go():
    same, thing = remembered(1)(lambda thing: thing), Thing()
    gone = weakref.ref(same(thing))
    del thing
    same(Thing())
    assert gone() is None


@pytest.mark.parametrize("first_fails", [False, True])
def test_threads_share_one_computation_and_a_waiting_one_can_give_up(first_fails):
    began, may_end, calls, found = threading.Event(), threading.Event(), [], []

    @remembered(1)
    def slow(key):
        calls.append(key)
        began.set()
        may_end.wait()
        if first_fails and len(calls) == 1:
            raise Cancelled
        return Thing()

    def ask():
        try:
            found.append(slow("key"))
        except Cancelled:
            found.append(None)

    threads = [threading.Thread(target=ask) for _ in range(3)]
    for thread in threads:
        thread.start()
    began.wait()
    with pytest.raises(Cancelled), reporting_to(cancel):
        slow("key")
    may_end.set()
    for thread in threads:
        thread.join()
    assert len(calls) == 1 + first_fails == len(set(found))


@pytest.mark.parametrize("options", ["", "--ridge 1", "--lasso 1", "--hold-out 0.3 --view rates"])
def test_earlier_problems_are_let_go(options):
    scene, problems = edits.with_pin_flipped(scene_of(options)), []
    for change in range(40):
        scene = edits.with_selection(scene, switched_off=frozenset({change}))
        for strength in (1.0, 2.0):
            scene = replace(scene, model=replace(scene.model, strength=strength))
            problems.append(weakref.ref(resolve(scene).problem))
    gc.collect()
    assert not any(problem() for problem in problems[:60])


def test_forgetting_keeps_only_what_is_in_use():
    class Made:
        def __init__(self, key):
            pass

    made = remembered(4)(Made)
    used, unused = made(1), weakref.ref(made(2))
    assert unused() is not None
    forget_unused()
    assert unused() is None and made(1) is used
