"""The pages that a slide becomes: its question and its answer, or one for each click."""

from dataclasses import replace

from msgspec import structs

from explorer.export.page import Page
from explorer.export.settings import round_steps
from explorer.lecture.clicks import stops
from explorer.scene.scene import Scene

MOST_STEPS = 100  # that are clicked through one by one; of the rest, only round ones have a page


def asked_and_answered(page: Page) -> list[Page]:
    if not (page.slide.ask and page.options.revealed):
        return [page]
    return [
        replace(page.unanswered, number=f"{page.number}a"),
        replace(page, number=f"{page.number}b"),
    ]


def clicked_through(page: Page, animated: bool) -> list[Page]:
    """Where pages can be `animated`, a run that plays is one page, and not its two ends."""
    if not page.options.revealed:
        return [page]
    if not page.has_plots:  # its steps would all look alike
        return asked_and_answered(page)
    slide, (first, last) = page.slide, page.steps
    pages, reached = [], first
    kept = {*range(first, first + MOST_STEPS + 1), *round_steps(last)}
    found = [stop for stop in stops(slide, page.result.steps) if stop.step in kept]
    if animated and not slide.ask and any(stop.played for stop in found):
        del found[0]
    for stop in found:
        shown = replace(page, clicks=stop.clicks)
        if not stop.revealed:
            shown = shown.unanswered
        elif not (animated and stop.played):
            skipped = 0 if stop.played else max(stop.step - reached - 1, 0)
            shown = replace(shown, step=stop.step, skipped=skipped)
        pages.append(shown)
        reached = stop.step
    return pages


def with_solution(pages: list[Page]) -> list[Page]:
    """One slide's pages and, after a challenge, another with its hint, explanation and notes."""
    last, slide = pages[-1], pages[-1].slide
    told = {"Hint": slide.hint, "Solution": slide.explanation}
    text = "\n".join(f"{name}: {words}" for name, words in told.items() if words)
    if not (slide.is_challenge and text and last.options.revealed and last.settings.answers):
        return pages
    task = structs.replace(slide, hint="", explanation="", notes="")
    solution = structs.replace(task, answer=text, notes=slide.notes, motion="still")
    number, found = last.number.rstrip("ab"), []
    for page in pages:
        options = replace(page.options, room_for=(text,))  # so that the plots stay in place
        own = f"{number}a" if page.number == number else page.number
        found.append(replace(page, slide=task, options=options, number=own))
    letter = "c" if found[-1].number.endswith("b") else "b"
    return [*found, replace(found[-1], slide=solution, number=number + letter, skipped=0)]


def morph_into(page: Page, before: Scene) -> list[Page]:
    """The morph that the stage plays on coming to this page from another scene, if it does."""
    scene = page.slide.scene
    if not page.has_plots or scene.amount == before.amount or not scene.same_cost(before):
        return []
    if page.slide.is_challenge:  # it would open on the other scaling, which may be the solution
        return []
    settings = structs.replace(page.settings, animation="morph")
    return [replace(page, settings=settings, step=page.steps[0], morphs_from=before.amount)]
