// The controls. They only choose among recorded pictures: script.py describes those.

const MORPH_SECONDS = 0.9;
const NARROWEST_WIDE = 900; // CSS pixels; an upright window below this gets the tall layout
const SPEAKING_DELAY = 400; // milliseconds, so that a drag is not read out all the way

const fonts = ["400", "600"].map(async (weight) => {
  const face = new FontFace("Inter", await unpacked(`font-${weight}`).arrayBuffer(), { weight });
  document.fonts.add(await face.load());
});
const { grid, rate: rateSymbol, slides } = await unpacked("script").json();

let number = 0; // of the slide, from 0
let slide, tape;
let layout = 0; // wide, or 1 for narrow
let rate, run, frame; // the runs of one α, the one in sight, and a place among its steps
let chosen; // the rates in use, raw and scaled: each keeps its own α, as in the window
let click; // a place among the slide's clicks, or -1 while its question is asked
let still = null; // a picture and its words, in place of the run's
let pin = null; // the answer that was clicked on a plot, and where
let motion = null; // "play" or "morph" while one runs
let frameRequest, speaking;
let opening = 0; // counts slides asked for, since only the last may show

const last = (list) => list.length - 1;
const nearest = (list, distance) => list.reduce((best, each) => (distance(each) < distance(best) ? each : best));
const runAt = (runs, amount) => nearest(runs, (each) => Math.abs(each.amount - amount));
const frameAt = (step) => run.steps.indexOf(nearest(run.steps, (each) => Math.abs(each - step)));
const ownRun = () => runAt(slide.rates[0], slide.amount);
const endOf = (amount) => Number(amount >= 0.5);
const fittingLayout = () => Number(innerWidth < NARROWEST_WIDE && innerWidth < innerHeight);
const counted = (step) => step.toLocaleString("en");

/** The rates with different α at this amount of scaling, from the smallest. */
function ratesInOrder() {
  const end = run.steps.length > 1 ? run.amount : Math.round(run.amount);
  const byAlpha = new Map();
  for (const each of [...slide.rates.slice(1), slide.rates[0], rate]) byAlpha.set(runAt(each, end).alpha_text, each);
  return [...byAlpha.values()].sort((a, b) => runAt(a, end).alpha - runAt(b, end).alpha);
}

/** The runs from raw to scaled, each at the α of its nearer end. */
const morphRuns = () => chosen.flatMap((runs, end) => runs.filter((each) => endOf(each.amount) === end));

// Showing

function show() {
  tape.show(still ? still.picture[layout] : run.pictures[frame][layout], byId("picture"));
  byId("pin").replaceChildren();
  if (pin) {
    const [place, x, y] = pin.answer.pins[layout];
    const transform = `translate(${(pin.at[0] - x) * grid} ${(pin.at[1] - y) * grid})`;
    byId("pin").append(svg("g", { transform }, [tape.get(place)]));
  }
  showControls();
  showLecture();
  clearTimeout(speaking);
  speaking = setTimeout(speak, SPEAKING_DELAY);
}

function showControls() {
  const asked = click < 0;
  const rates = ratesInOrder();
  byId("controls").disabled = asked;
  byId("page").style.setProperty("--run", `color-mix(in srgb, var(--scaled) ${100 * run.amount}%, var(--raw))`);
  if (motion !== "morph") byId("scaling").checked = run.amount >= 0.5;
  slider("amount", 1, run.amount, `${Math.round(100 * run.amount)}% scaled`);

  // While a question is asked, nothing here may give its answer away.
  const alpha = asked ? "" : run.alpha_text;
  const safe = asked ? -1 : rates.findLastIndex((each) => !runAt(each, run.amount).diverges);
  const edge = asked ? 100 : (100 * (safe + 0.5)) / Math.max(last(rates), 0.5);
  slider("alpha", last(rates), asked ? 0 : rates.indexOf(rate), alpha);
  byId("alpha").style.setProperty("--track", `linear-gradient(90deg, var(--rule) ${edge}%, var(--danger) 0)`);
  byId("alpha-text").textContent = alpha;
  byId("alpha-text").classList.toggle("diverges", run.diverges);

  const step = asked ? "" : counted(run.steps[frame]);
  slider("step", last(run.steps) || 1, asked ? 0 : last(run.steps) ? frame : 1, step);
  byId("step-text").textContent = step;
  byId("play").classList.toggle("playing", motion === "play");
  byId("play").setAttribute("aria-label", motion === "play" ? "Pause" : "Play");
}

function slider(id, max, value, text) {
  Object.assign(byId(id), { max, value }).setAttribute("aria-valuetext", text);
}

function showLecture() {
  const atEnd = number === last(slides) && click === last(slide.clicks);
  byId("next").textContent = click < 0 ? "Reveal" : "Next";
  byId("next").setAttribute("aria-disabled", atEnd);
  byId("previous").setAttribute("aria-disabled", !number && click === firstClick());
  byId("hint").hidden = click < 0 || !run.hint;
  byId("reset").hidden = run === ownRun();
  byId("answers").hidden = click >= 0;
}

function speak() {
  const texts = { words: still?.words ?? run.words, verdict: click < 0 ? "" : run.verdict };
  for (const id in texts) if (byId(id).textContent !== texts[id]) byId(id).textContent = texts[id];
}

function layOut() {
  [layout, pin] = [fittingLayout(), null];
  const [width, height] = slide.sizes[layout];
  byId("page").classList.toggle("narrow", layout === 1);
  byId("page").style.setProperty("--shape", width / height);
  byId("drawing").setAttribute("viewBox", [0, 0, width * grid, height * grid]);
  const buttons = slide.asking ? answerButtons(slide.asking, layout, [width, height], answered) : [];
  byId("answers").replaceChildren(...buttons);
}

// Changing

/** Makes a change, which ends whatever was moving or lay over the run's own picture. */
function change(action) {
  cancelAnimationFrame(frameRequest);
  motion = still = pin = null;
  action();
  show();
}

/** Calls `advance` with the seconds since now, for as long as it gives true. */
function animate(name, advance) {
  const start = performance.now();
  motion = name;
  frameRequest = requestAnimationFrame(function tick() {
    if (advance((performance.now() - start) / 1000)) frameRequest = requestAnimationFrame(tick);
    else motion = null;
    show();
  });
}

/** Shows another run at the same step, or at its end. From the start, as the slide leaves it. */
function choose(runs, amount) {
  const step = frame === 0 ? null : frame === last(run.steps) ? Number.MAX_SAFE_INTEGER : run.steps[frame];
  const before = run;
  [rate, run] = [runs, runAt(runs, amount)];
  if (run !== before) frame = frameAt(step ?? run.rest);
  // The reader has seen a run by now, so Next need not play one.
  click = Math.max(click, slide.clicks.findLastIndex((each) => each.played));
}

function chooseAmount(wanted) {
  const { amount } = runAt(morphRuns(), wanted);
  choose(chosen[endOf(amount)], amount);
}

function chooseRate(runs) {
  choose(runs, run.amount);
  chosen = chosen.map((each, end) => (slide.linked_alphas || end === endOf(run.amount) ? runs : each));
}

/** Between raw and scaled only one step is recorded. */
function leaveMorph() {
  if (run.steps.length === 1) chooseAmount(Math.round(run.amount));
}

function play(to) {
  const from = run.seconds[frame];
  animate("play", (seconds) => {
    while (frame < to && run.seconds[frame + 1] <= from + seconds) frame++;
    return frame < to;
  });
}

function togglePlay() {
  const wasPlaying = motion === "play";
  change(() => {
    if (wasPlaying) return;
    leaveMorph();
    if (frame === last(run.steps)) frame = 0;
    play(last(run.steps));
  });
}

function stepTo(place) {
  change(() => {
    leaveMorph();
    frame = Math.min(Math.max(place(), 0), last(run.steps));
  });
}

function morphTo(to) {
  const from = run.amount;
  const instant = matchMedia("(prefers-reduced-motion: reduce)").matches;
  change(() =>
    animate("morph", (seconds) => {
      const share = instant ? 1 : Math.min(seconds / MORPH_SECONDS, 1);
      chooseAmount(from + (to - from) * share);
      return share < 1;
    }),
  );
}

function answered(answer, at) {
  change(() => {
    still = answer.still;
    pin = at && { answer, at };
  });
}

const firstClick = () => (slide.asking ? -1 : 0);

function goToClick(place, played = false) {
  change(() => {
    [click, rate, run] = [place, slide.rates[0], ownRun()];
    chosen = [rate, rate];
    const wanted = slide.clicks[Math.max(click, 0)];
    still = click < 0 ? slide.asking.still : wanted.still;
    frame = frameAt(wanted.step);
    if (played && wanted.played) {
      const to = frame;
      frame = frameAt(slide.first);
      play(to);
    }
  });
}

async function open(wanted, atEnd = false) {
  const asked = ++opening;
  const entries = await unpacked(`tape-${wanted}`).json();
  if (asked !== opening) return;
  [number, slide, tape] = [wanted, slides[wanted], new Tape(entries)];
  byId("slides").value = number;
  byId("controls").classList.toggle("unused", !slide.controls);
  byId("scaling-box").hidden = slide.rates[0].length < 2;
  byId("alpha-box").hidden = slide.rates.length < 2;
  byId("step-box").hidden = slide.rates[0].every((each) => new Set(each.pictures.map(String)).size < 2);
  layOut();
  goToClick(atEnd ? last(slide.clicks) : firstClick());
  if (layout) scrollTo(0, 0);
}

function next() {
  if (motion === "play" && slide.clicks[click].played) goToClick(click);
  else if (click < last(slide.clicks)) goToClick(click + 1, true);
  else if (number < last(slides)) open(number + 1);
}

function previous() {
  if (click > firstClick()) goToClick(click - 1);
  else if (number > 0) open(number - 1, true);
}

// Wiring

byId("scaling").onchange = (event) => morphTo(Number(event.target.checked));
byId("amount").oninput = (event) => change(() => chooseAmount(event.target.valueAsNumber));
byId("amount").onkeydown = (event) => {
  if (!ARROWS[event.key]) return;
  event.preventDefault(); // a small step would snap back to the same recorded amount
  const [right, down] = ARROWS[event.key];
  const runs = morphRuns();
  change(() => chooseAmount((runs[runs.indexOf(run) + right - down] ?? run).amount));
};
byId("alpha").oninput = (event) => change(() => chooseRate(ratesInOrder()[event.target.valueAsNumber]));
byId("step").oninput = (event) => stepTo(() => event.target.valueAsNumber);
byId("play").onclick = togglePlay;
byId("back").onclick = () => stepTo(() => frame - 1);
byId("forward").onclick = () => stepTo(() => frame + 1);
byId("next").onclick = next;
byId("previous").onclick = previous;
byId("slides").onchange = (event) => open(Number(event.target.value));
byId("reset").onclick = () => {
  goToClick(click);
  byId("next").focus();
};
byId("hint").onclick = () =>
  change(() => {
    frame = last(run.steps);
    still = { picture: run.hint, words: slide.hint };
  });

const KEYS = {
  " ": togglePlay,
  k: togglePlay,
  ArrowLeft: byId("back").onclick,
  ArrowRight: byId("forward").onclick,
  s: () => morphTo(Number(!byId("scaling").checked)),
  r: () => goToClick(click),
};
const SLIDE_KEYS = { PageDown: next, ArrowRight: next, " ": next, PageUp: previous, ArrowLeft: previous };

function keyPressed(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const takers = key === " " ? "button, select, #scaling" : ARROWS[key] ? "[type=range], select" : "select";
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || event.target.matches(takers)) return;
  const action = (!byId("lecture").hidden && SLIDE_KEYS[key]) || (click >= 0 && slide.controls && KEYS[key]);
  if (!action) return;
  event.preventDefault();
  action();
}

const alone = slides.length === 1 && !slides[0].asking && !slides[0].hint && !slides[0].clicks.some((each) => each.still);
byId("lecture").hidden = alone;
byId("slides").append(...slides.map((each, i) => new Option(`${i + 1} / ${slides.length}\u2002${each.title}`, i)));
byId("rate").textContent = rateSymbol;
await Promise.all([open(0, alone), ...fonts]);
byId("trouble").remove();
byId("page").hidden = false;
addEventListener("keydown", keyPressed);
addEventListener("resize", () => {
  if (layout === fittingLayout()) return;
  layOut();
  show();
});
