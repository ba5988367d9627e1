// Turns the entries of a tape into SVG. recorder.py and tape.py write them.

const byId = (id) => document.getElementById(id);

/** The contents of one of the page's gzipped blocks, as a Response. */
function unpacked(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));
}

function svg(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  for (const child of children) element.append(child);
  return element;
}

// Inter lacks these letters, and the reader's font for them may be wider than the author's.
const OTHER_SCRIPT = /[\u0530-\u1cff\u2e80-\uffff]/;

class Tape {
  constructor(entries) {
    this.entries = entries;
    this.allMoves = entries.flatMap((entry) => (entry?.[0] === "moves" ? entry[1] : []));
  }

  /** What an entry stands for: the method that its kind names, given its values. */
  get(place) {
    const [kind, ...values] = this.entries[place];
    return this[kind](...values);
  }

  /** Shows a group within an element, and keeps the parts that are there already. */
  show(place, element) {
    const parts = this.entries[place][1];
    parts.forEach((part, index) => {
      const old = element.children[index];
      if (old?.tape === this && old.place === part) return;
      const made = Object.assign(this.get(part), { tape: this, place: part });
      if (old) old.replaceWith(made);
      else element.append(made);
    });
    while (element.children.length > parts.length) element.lastChild.remove();
  }

  points([x, y, first, count]) {
    const points = [[x, y]];
    for (let i = 2 * first; i < 2 * (first + count); i += 2) {
      points.push([(x += this.allMoves[i]), (y += this.allMoves[i + 1])]);
    }
    return points;
  }

  outline([x, y, extent, shape]) {
    const [, lines, turns] = this.entries[shape];
    const scale = extent / lines;
    let path = `M${x} ${y}`;
    for (let i = 0, right = 0, down = 0; i < turns.length; i += 2) {
      x += (right += turns[i]) * scale;
      y += (down += turns[i + 1]) * scale;
      path += `L${x.toFixed(1)} ${y.toFixed(1)}`;
    }
    return path;
  }

  pen(ink, opacity, width, capped) {
    return {
      fill: "none",
      stroke: ink,
      "stroke-opacity": opacity,
      "stroke-width": width,
      "stroke-linecap": capped ? "square" : "butt",
      "stroke-linejoin": "round",
    };
  }

  brush(ink, opacity) {
    return { fill: ink, "fill-opacity": opacity };
  }

  type(ink, size, bold, tabular) {
    return { fill: ink, "font-size": size, "font-weight": bold ? 600 : 400, class: tabular ? "tabular" : "" };
  }

  stamp(r, corners) {
    if (!corners.length) return (x, y) => `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;
    return (x, y) => `M${corners.map((each, i) => each + (i % 2 ? y : x))}z`;
  }

  group(parts) {
    return svg("g", {}, parts.map((part) => this.get(part)));
  }

  clip(parts, x, y, width, height) {
    return svg("svg", { x, y, width, height, viewBox: [x, y, width, height] }, [this.group(parts)]);
  }

  turn(parts, x, y, degrees) {
    return svg("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, [this.group(parts)]);
  }

  lines(pen, ends) {
    const d = this.points(ends).map((point, i) => (i % 2 ? "L" : "M") + point).join("");
    return svg("path", { d, ...this.get(pen) });
  }

  curve(pen, outline) {
    return svg("path", { d: this.outline(outline), ...this.get(pen) });
  }

  fill(brush, ...loops) {
    const d = loops.map((loop) => `${this.outline(loop)}z`).join("");
    return svg("path", { d, "fill-rule": "evenodd", ...this.get(brush) });
  }

  box(brush, x, y, width, height, rx) {
    return svg("rect", { x, y, width, height, rx, ...this.get(brush) });
  }

  marks(brush, stamp, places) {
    const at = this.get(stamp);
    return svg("path", { d: this.points(places).map(([x, y]) => at(x, y)).join(""), ...this.get(brush) });
  }

  text(type, text, x, y, width) {
    const fitted = OTHER_SCRIPT.test(text) ? { textLength: width, lengthAdjust: "spacingAndGlyphs" } : {};
    return svg("text", { x, y, ...fitted, ...this.get(type) }, [text]);
  }
}

