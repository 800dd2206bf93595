// Says in words what the board shows. Text only ever enters the page as text.

import { COLOURS, VERDICTS, css, shade } from "./colours.js";
import { SQUARE } from "./trace.js";

const MOST_LISTED = 40;

/** @type {Record<string, string>} */
const SYMBOL_NAMES = {
  "#": "wall", ".": "floor", "*": "bomb", S: "start", E: "exit", R: "reset", T: "torch", G: "glowstone", L: "lamp", "+": "crate",
};

/** By puzzle, then by verdict. */
const REASONS = {
  chain: ["", "it goes off in this chain", "it has been set off already", "the ray ends here"],
  maze: ["", "never reached with this much time", "reached before with as much time or more", "no way through", "the timer would hit 0"],
  light: ["", "the light spreads here", "already lit as brightly or more", "the light is blocked"],
  blast: ["", "this ray makes it go off sooner", "it goes off no later anyway", "the ray ends here", "", "the ray crosses it", "the ray ends on this crate"],
};

/**
 * Returns the reasons by verdict, with "" for one that cannot occur.
 * @param {import("./trace.js").Meta} meta
 */
function reasonsFor({ puzzle, values, breadthFirst }) {
  if (puzzle !== "maze") return REASONS[puzzle];
  const [, , , wall] = REASONS.maze;
  if (!values.includes("time left")) {
    return breadthFirst ? ["", "never reached before", "reached before", wall] : ["", "the cheapest way here so far", "reached before at no higher cost", wall];
  }
  if (breadthFirst) return REASONS.maze;
  return ["", "it may be cheaper or leave more time", "reached before at no higher cost, with as much time or more", wall, "the step takes all the time left, or more"];
}

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {(Node | string)[]} parts */
function item(...parts) {
  const li = document.createElement("li");
  li.append(...parts);
  return li;
}

/**
 * @param {string} mark
 * @param {import("./colours.js").Rgb} fill
 * @param {Partial<CSSStyleDeclaration>} style
 */
function swatch(mark, fill, style = {}) {
  const span = Object.assign(document.createElement("span"), { className: "swatch", textContent: mark });
  Object.assign(span.style, { background: css(fill) }, style);
  return span;
}

/** @param {number} verdict */
function badge(verdict) {
  return swatch(VERDICTS[verdict].mark, VERDICTS[verdict].colour, { color: "white", borderRadius: "50%" });
}

export class Panel {
  /**
   * @param {import("./trace.js").Trace} trace
   * @param {(event: number) => void} jump
   */
  constructor(trace, jump) {
    this.trace = trace;
    this.jump = jump;
    this.reasons = reasonsFor(trace.meta);
    element("legend").append(...this.#legend());
  }

  #legend() {
    const { meta: { puzzle, neighbors, values, terrain }, maxValue } = this.trace;
    const symbols = { chain: "*", maze: values.includes("time left") ? "SER" : "SE", light: "TGL", blast: "*+" }[puzzle];
    const measure = { chain: "chain number", maze: values[0], light: "light level", blast: "tick" }[puzzle];
    const items = [
      ...[...symbols].map((symbol) => item(swatch(symbol.replace("*", "●"), COLOURS.special), SYMBOL_NAMES[symbol])),
      ...Object.keys(terrain).map((symbol) => item(swatch(symbol, COLOURS.special), this.#symbolName(symbol))),
      item(swatch("", COLOURS.wall), "wall"),
      item(swatch("", COLOURS.floor, { border: `3px solid ${css(COLOURS.current)}` }), "expanding"),
      item(swatch("", COLOURS.queued, { border: `2px dashed ${css(COLOURS.path)}` }), "in the queue"),
      item(swatch("1", shade(puzzle, 1, maxValue)), measure),
    ];
    if (puzzle === "maze") {
      items.push(item(swatch("×2", COLOURS.floor), "repeat visits"), item(swatch("━", COLOURS.floor, { color: css(COLOURS.path) }), "path"));
    }
    if (puzzle === "light") items.push(item(swatch("×", COLOURS.dark), "stays dark"));
    if (puzzle === "blast" && neighbors > 0) items.push(item(swatch("1", COLOURS.burned), "first tick of fire"));
    for (let verdict = 1; neighbors > 0 && verdict < this.reasons.length; verdict++) {
      if (this.reasons[verdict]) items.push(item(badge(verdict), VERDICTS[verdict].word));
    }
    return items;
  }

  /** @param {string} symbol */
  #symbolName(symbol) {
    const { terrain } = this.trace.meta;
    return symbol in terrain ? `terrain of cost ${terrain[symbol]}` : SYMBOL_NAMES[symbol];
  }

  /** @param {number} cell */
  #name(cell) {
    const [x, y] = this.trace.locate(cell);
    return `(${y + 1},${x + 1})`;
  }

  /** @param {number} event */
  #state(event) {
    const { meta, values, shape, depth } = this.trace;
    const parts = meta.values.map((name, i) => `${name} ${values[i][event]}`);
    if (!meta.values.includes("depth")) parts.push(`depth ${depth[event]}`);
    const qualifier = shape[event] === SQUARE ? "square " : "diamond ";
    return (meta.puzzle === "light" ? qualifier : "") + parts.join(", ");
  }

  /** @param {number} queueLength */
  showStep(queueLength) {
    const { step, cell, finished, meta, firstNeighbor } = this.trace;
    const expansion = step ? `Event ${step} expands ${this.#name(cell[step])}: ${this.#state(step)}.` : "";
    element("now").textContent = finished ? `${expansion} Done. ${meta.answer}`.trim() : expansion || "Press Play, or step with →.";
    const neighbors = this.trace.neighbors(step, MOST_LISTED).map(({ cell, verdict }) =>
      item(badge(verdict), `${this.#name(cell)} ${VERDICTS[verdict].word}: ${this.reasons[verdict]}`));
    const more = firstNeighbor[step + 1] - firstNeighbor[step] - neighbors.length;
    element("neighbors").replaceChildren(...neighbors, ...(more > 0 ? [item(`and ${more} more`)] : []));
    element("queue").textContent = `${queueLength} in the queue`;
  }

  /** @param {{cell: number, event: number} | null} selection */
  showCell(selection) {
    const visits = selection ? this.trace.visits(selection.cell) : [];
    element("cell").textContent = selection
      ? `${this.#name(selection.cell)} ${this.#symbolName(this.trace.symbol(selection.cell))}: ${visits.length || "no"} event${visits.length === 1 ? "" : "s"}`
      : "Click a cell for its events and its path.";
    element("visits").replaceChildren(...visits.slice(0, 10 * MOST_LISTED).map((event) => {
      const button = Object.assign(document.createElement("button"), { textContent: `#${event}`, title: "Go to this event" });
      button.addEventListener("click", () => this.jump(event));
      return item(button, this.#state(event));
    }));
    const path = this.trace.path(selection?.event ?? 0);
    const names = (/** @type {number[]} */ cells) => cells.map((cell) => this.#name(cell)).join(" → ");
    const spelled = path.length > MOST_LISTED ? `${names(path.slice(0, 10))} → … → ${names(path.slice(-10))}` : names(path);
    element("path").textContent = spelled && `Path of #${selection?.event}: ${spelled}`;
  }
}
