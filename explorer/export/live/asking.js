// Buttons that lie over a question's cards and plots. asking.py says where those are.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const AIM_STEP = 0.02; // of a plot, for each press of an arrow key

/** `answered` gets the answer and, for a click on a plot, its place in the figure's pixels. */
function answerButtons(asking, layout, [width, height], answered) {
  function button(kind, label, box) {
    const made = Object.assign(document.createElement("button"), { className: kind });
    made.setAttribute("aria-label", label);
    const [left, top, wide, tall] = box.map((each, i) => `${(100 * each) / (i % 2 ? height : width)}%`);
    Object.assign(made.style, { left, top, width: wide, height: tall });
    return made;
  }

  function answerAt(plot, x, y) {
    let [found, nearest] = [asking.answers.at(-1), Infinity]; // the last is for anywhere else
    for (const answer of asking.answers) {
      const oval = answer.places[layout]?.[plot];
      if (!oval) continue;
      const [left, top, wide, tall] = oval;
      const reached = 2 * Math.hypot((x - left) / wide - 0.5, (y - top) / tall - 0.5);
      if (reached <= 1 && reached * wide < nearest) [found, nearest] = [answer, reached * wide];
    }
    return found;
  }

  const cards = asking.answers.filter((answer) => answer.cards.length).map((answer) => {
    const card = button("card", answer.label, answer.cards[layout]);
    card.onclick = () => answered(answer, null);
    return card;
  });

  const plots = asking.plots[layout].map((box, index) => {
    const plot = button("plot", "Answer on the plot: aim with the arrow keys, then press Enter", box);
    let aim;
    function aimAt(...shares) {
      aim = shares.map((share) => Math.min(Math.max(share, 0), 1));
      plot.style.setProperty("--x", `${100 * aim[0]}%`);
      plot.style.setProperty("--y", `${100 * aim[1]}%`);
    }
    aimAt(0.5, 0.5);
    plot.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      aimAt(...aim.map((share, i) => share + AIM_STEP * ARROWS[event.key][i]));
    };
    plot.onclick = (event) => {
      const shown = plot.getBoundingClientRect();
      const byPointer = event.detail > 0;
      if (byPointer) aimAt((event.clientX - shown.x) / shown.width, (event.clientY - shown.y) / shown.height);
      const at = [box[0] + aim[0] * box[2], box[1] + aim[1] * box[3]];
      answered(answerAt(index, ...at), at);
    };
    return plot;
  });
  return [...cards, ...plots];
}

