// Says in words what the board shows. Text only ever enters the page as text.

import { COLOURS, VERDICTS, css, shade } from "./colours.js";
import { SQUARE } from "./trace.js";

const MOST_LISTED = 40;

/** @type {Record<string, string>} */
const SYMBOL_NAMES = {
  "#": "wall", ".": "floor", "*": "bomb", S: "start", E: "exit", R: "reset", T: "torch", G: "glowstone", L: "lamp",
};

/** By puzzle, then by verdict. */
const REASONS = {
  chain: ["", "it goes off in this chain", "it has been set off already", "the ray ends here"],
  maze: ["", "never reached with this much time", "reached before with as much time or more", "no way through", "the timer would hit 0"],
  light: ["", "the light spreads here", "already lit as brightly or more", "the light is blocked"],
};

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
    element("legend").append(...this.#legend());
  }

  #legend() {
    const { meta: { puzzle, neighbors }, maxValue } = this.trace;
    const symbols = { chain: "*", maze: "SER", light: "TGL" }[puzzle];
    const measure = { chain: "chain number", maze: "time left", light: "light level" }[puzzle];
    const items = [
      ...[...symbols].map((symbol) => item(swatch(symbol.replace("*", "●"), COLOURS.special), SYMBOL_NAMES[symbol])),
      item(swatch("", COLOURS.wall), "wall"),
      item(swatch("", COLOURS.floor, { border: `3px solid ${css(COLOURS.current)}` }), "expanding"),
      item(swatch("", COLOURS.queued, { border: `2px dashed ${css(COLOURS.path)}` }), "in the queue"),
      item(swatch("1", shade(puzzle, 1, maxValue)), measure),
    ];
    if (puzzle === "maze") {
      items.push(item(swatch("×2", COLOURS.floor), "repeat visits"), item(swatch("━", COLOURS.floor, { color: css(COLOURS.path) }), "path"));
    }
    if (puzzle === "light") items.push(item(swatch("×", COLOURS.dark), "stays dark"));
    for (let verdict = 1; neighbors > 0 && verdict < REASONS[puzzle].length; verdict++) {
      items.push(item(badge(verdict), VERDICTS[verdict].word));
    }
    return items;
  }

  /** @param {number} cell */
  #name(cell) {
    const [x, y] = this.trace.locate(cell);
    return `(${y + 1},${x + 1})`;
  }

  /** @param {number} event */
  #state(event) {
    const { meta, value, shape, depth } = this.trace;
    const measure = { chain: "chain", maze: "time left", light: shape[event] === SQUARE ? "square level" : "diamond level" };
    return `${measure[meta.puzzle]} ${value[event]}, depth ${depth[event]}`;
  }

  /** @param {number} queueLength */
  showStep(queueLength) {
    const { step, cell, finished, meta, firstNeighbor } = this.trace;
    const expansion = step ? `Event ${step} expands ${this.#name(cell[step])}: ${this.#state(step)}.` : "";
    element("now").textContent = finished ? `${expansion} Done. ${meta.answer}`.trim() : expansion || "Press Play, or step with →.";
    const neighbors = this.trace.neighbors(step, MOST_LISTED).map(({ cell, verdict }) =>
      item(badge(verdict), `${this.#name(cell)} ${VERDICTS[verdict].word}: ${REASONS[meta.puzzle][verdict]}`));
    const more = firstNeighbor[step + 1] - firstNeighbor[step] - neighbors.length;
    element("neighbors").replaceChildren(...neighbors, ...(more > 0 ? [item(`and ${more} more`)] : []));
    element("queue").textContent = `${queueLength} in the queue`;
  }

  /** @param {{cell: number, event: number} | null} selection */
  showCell(selection) {
    const visits = selection ? this.trace.visits(selection.cell) : [];
    element("cell").textContent = selection
      ? `${this.#name(selection.cell)} ${SYMBOL_NAMES[this.trace.symbol(selection.cell)]}: ${visits.length || "no"} event${visits.length === 1 ? "" : "s"}`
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
