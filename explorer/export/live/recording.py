"""Recording one slide: its runs at several α and amounts of scaling, within an allowance."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from explorer.export.live import choosing
from explorer.export.live.adapting import adapted
from explorer.export.live.asking import record_asking
from explorer.export.live.layouts import Layouts, has_plots
from explorer.export.live.script import Click, Picture, RunPictures, SlideScript, Still
from explorer.export.page import Page
from explorer.export.work import picture_work, work
from explorer.figures import pace
from explorer.figures.options import FigureOptions
from explorer.figures.slide.spoken import spoken
from explorer.lecture.captions import filled
from explorer.lecture.challenges import challenge_status
from explorer.lecture.clicks import stops
from explorer.lecture.markup import plain
from explorer.progress import Progress
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.text.numbers import readable

_OWN_STEPS, _OWN_MORPH = 120, 24  # for the slide's own α: steps, and intervals from raw to scaled
_OWN_SHARE = 0.4  # of the bytes, that the slide's own α may take
_MORPH_SHARE = 0.3  # of one α's bytes
_PICTURES_SHARE = 0.1  # of the work, that one run's pictures may take
_FEWEST_STEPS = 8  # below this, it is better to record fewer α
_MOST_SINGLE_CLICKS = 12  # more steps than this are played, and not clicked through


class Allowance(NamedTuple):
    size: float  # bytes on the tape
    work: float  # as export.work counts
    steps: int  # for each α but the slide's own
    morph: int  # and the intervals from raw to scaled


class SlideRecording:
    def __init__(self, page: Page, allowance: Allowance, progress: Progress) -> None:
        self._page, self._allowance, self._progress = page, allowance, progress
        self._solution = choosing.solution(page.slide)
        self._slide = adapted(page.slide, self._solution is not None)
        self._options = page.options.for_slide(self._slide, clicks=0)
        self._layouts = Layouts(page.settings.size, page.slide.scene, self._options)
        self.tape = self._layouts.tape
        self._done = self._rate_share = self._work = 0.0

    def record(self) -> SlideScript:
        slide, result, layouts = self._slide, self._page.result, self._layouts
        controls = has_plots(slide.parts.hidden, slide.scene)
        title, hint = (plain(filled(t, slide), slide.formulas) for t in (slide.title, slide.hint))
        asking, first = None, slide.steps(result.steps)[0]
        if slide.ask:
            concealed = self._page.options.for_slide(slide, revealed=False)
            asking = record_asking(layouts, result, first, concealed)
        clicks = self._clicks(result, controls)
        needed = [clicks[-1].step, first, *(click.step for click in clicks)]
        rates = (
            self._rates(needed) if controls else [[self._run_pictures(result, needed[:1], 0, 0)]]
        )
        opening = slide.scene.amount, first
        linked = slide.scene.same_alpha is not None or slide.scene.compare
        return SlideScript(
            title, layouts.sizes, *opening, rates, linked, clicks, asking, controls, hint
        )

    def _clicks(self, result: Result, controls: bool) -> list[Click]:
        slide = self._slide
        first, last = slide.steps(result.steps)
        if not controls:
            slide = structs.replace(slide, motion="still")
        elif slide.motion == "step" and last - first > _MOST_SINGLE_CLICKS:
            slide = structs.replace(slide, motion="play")
        clicks = []
        for stop in stops(slide, result.steps):
            still = None
            if stop.clicks:
                options = self._page.options.for_slide(slide, clicks=stop.clicks)
                picture = self._layouts.record(result, stop.step, self._noted(options, result))
                still = Still(picture, spoken(options, []))
            if stop.revealed:
                clicks.append(Click(stop.step, stop.played, still))
        return clicks

    def _rates(self, needed: list[int]) -> list[list[RunPictures]]:
        scene, allowance, tape = self._slide.scene, self._allowance, self.tape
        wanted = [scene, self._solution or scene, *choosing.other_rates(scene)]
        scenes, rates, least, work = list(dict.fromkeys(wanted)), [], 0.0, 0.0
        alpha_is_idle = False
        for place, each in enumerate(scenes):
            size, worked, left = tape.size, self._work, allowance.size - tape.size
            essential = each in wanted[:2]
            if not essential and (left < least or worked + work > allowance.work or alpha_is_idle):
                break
            self._done, self._rate_share = place / len(scenes), 1 / len(scenes)
            if place:
                share = left / (len(scenes) - place)
                runs, least = self._rate(each, [], allowance.steps, allowance.morph, share)
            else:
                runs, least = self._rate(each, needed, _OWN_STEPS, _OWN_MORPH, _OWN_SHARE * left)
            least, work = min(least, tape.size - size), (self._work - worked) / max(len(runs), 2)
            work *= len(choosing.ends(scene))
            if runs:
                rates.append(sorted(runs, key=lambda run: run.amount))
            # Where descent changes nothing in the picture, α is not worth offering.
            alpha_is_idle = all(len(set(run.pictures)) == 1 for run in rates[0])
        return rates

    def _rate(
        self, scene: Scene, needed: list[int], steps: int, intervals: int, size: float
    ) -> tuple[list[RunPictures], float]:
        """The runs of one α, in about so many bytes, and the bytes that two pictures took."""
        tape, ends, runs, least = self.tape, choosing.ends(scene), [], 0.0
        start, for_ends = tape.size, size * (1 - _MORPH_SHARE) if len(ends) > 1 else size
        work = self._work
        for count, amount in enumerate(ends, 1):
            if result := choosing.resolved(scene, amount):
                first = needed if count == 1 and needed else [self._slide.steps(result.steps)[1]]
                wanted, before = choosing.steps(result.steps, steps, first), tape.size
                limit = start + for_ends * count / len(ends)
                runs.append(self._run_pictures(result, wanted, len(set(first)), limit))
                least += (tape.size - before) * min(4 / len(runs[-1].steps), 1)
                self._done += self._rate_share / (len(ends) + 1)
        work = (self._work - work) / len(ends)
        for amount in choosing.morph(intervals) if len(runs) > 1 else ():
            spare = self._allowance.work / (3 if needed else 1) - self._work
            too_slow = work > (spare if needed else spare / 40)
            if too_slow or tape.size > start + size:
                break
            if amount not in ends and (result := choosing.resolved(scene, amount)):
                runs.append(self._run_pictures(result, [self._slide.steps(result.steps)[1]], 1, 0))
        return runs, least

    def _run_pictures(
        self, result: Result, wanted: list[int], needed: int, limit: float
    ) -> RunPictures:
        """The first steps wanted are `needed`. The rest end when the tape reaches `limit`."""
        self._work += work(result)
        options, tape = self._noted(self._options, result), self.tape
        pictures: dict[int, Picture] = {}
        start, ceiling = tape.size, self._allowance.size
        slow = picture_work(result)
        for count, step in enumerate(wanted):
            self._progress(self._done)
            usable = count >= _FEWEST_STEPS or tape.size - start > ceiling / 10
            enough = tape.size > limit or count * slow > _PICTURES_SHARE * self._allowance.work
            if count >= max(needed, 1) and (tape.size > ceiling or (usable and enough)):
                break
            self._work += slow
            pictures[step] = self._layouts.record(result, step, options)
        steps, runs = sorted(pictures), [plotted.run for plotted in result.main_runs]
        status, solved = challenge_status(self._slide, result)
        note = plain(options.note, options.formulas)
        recorded = RunPictures(
            result.scene.amount,
            float(runs[-1].alpha),
            " and ".join(dict.fromkeys(readable(run.alpha, 3) for run in runs)),
            bool(runs[-1].diverged) and not options.parts.hidden & {"limit", "verdict"},
            f"{self._layouts.verdict(result)} {note}".strip(),
            spoken(self._options, []),
            self._slide.steps(result.steps)[1],
            steps,
            [round(pace.time_of(step, max(result.steps, 1)), 2) for step in steps],
            [pictures[step] for step in steps],
        )
        if status and not solved and self._slide.hint:
            hinted = replace(options, note=f"{status} {filled(self._slide.hint, self._slide)}")
            recorded.hint = self._layouts.record(result, steps[-1], hinted)
        return recorded

    def _noted(self, options: FigureOptions, result: Result) -> FigureOptions:
        """With how the challenge stands, or with words faded that are about another run."""
        slide = self._slide
        note, solved = challenge_status(slide, result)
        if solved:
            note = f"{note} {filled(slide.explanation, slide)}".strip()
        faded = not note and bool(slide.caption or slide.answer) and result.scene != slide.scene
        note = "Changed from the slide." if faded else note
        return replace(options, note=note, note_is_success=solved, faded=faded)
