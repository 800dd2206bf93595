// Draws the grid. Colours live in an image of one pixel a cell that changes only
// where events happen; marks are drawn on top for the cells in view, once they
// are large enough to read. So a frame costs the same on any size of trace.

import { COLOURS, VERDICTS, css, shade } from "./colours.js";

/** CSS pixels a cell from which on marks are drawn. */
export const READABLE = 20;
const MOST_DOTS = 5000;
const WALL_CODE = "#".charCodeAt(0);
const FLOOR_CODE = ".".charCodeAt(0);

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser has no 2D canvas");
  return context;
}

export class Board {
  /** @type {number[]} */
  frontier = [];

  /**
   * @param {import("./trace.js").Trace} trace
   * @param {import("./camera.js").Camera} camera
   */
  constructor(trace, camera) {
    const { width, height } = trace.meta;
    this.trace = trace;
    this.camera = camera;
    this.pen = contextOf(camera.canvas);
    this.sheet = contextOf(Object.assign(document.createElement("canvas"), { width, height }));
    this.image = this.sheet.createImageData(width, height);
    this.queued = new Uint8Array(width * height);
    /** The first and last cell that the sheet is behind on. */
    this.stale = { first: Infinity, last: -1 };
    for (let cell = 0; cell < width * height; cell++) this.#paint(cell);
  }

  /** @param {number} step */
  seek(step) {
    this.#markFrontier(0);
    this.trace.seek(step, (cell) => this.#paint(cell));
    this.frontier = this.trace.frontier();
    this.#markFrontier(1);
  }

  /** @param {0 | 1} queued */
  #markFrontier(queued) {
    for (const cell of this.frontier) {
      this.queued[cell] = queued;
      this.#paint(cell);
    }
  }

  /** @param {number} cell */
  #colour(cell) {
    const { latest, symbols, value, maxValue, meta } = this.trace;
    if (this.queued[cell]) return COLOURS.queued;
    if (latest[cell]) return shade(meta.puzzle, value[latest[cell]], maxValue);
    if (this.trace.burnedBy(cell)) return COLOURS.burned;
    if (symbols[cell] === WALL_CODE) return COLOURS.wall;
    if (symbols[cell] !== FLOOR_CODE) return COLOURS.special;
    return meta.puzzle === "light" ? COLOURS.dark : COLOURS.floor;
  }

  /** @param {number} cell */
  #paint(cell) {
    const rgb = this.#colour(cell);
    const { data } = this.image;
    data[4 * cell] = rgb[0];
    data[4 * cell + 1] = rgb[1];
    data[4 * cell + 2] = rgb[2];
    data[4 * cell + 3] = 255;
    if (cell < this.stale.first) this.stale.first = cell;
    if (cell > this.stale.last) this.stale.last = cell;
  }

  /** @param {{cell: number, event: number} | null} selection */
  draw(selection) {
    const { trace, camera } = this;
    const { x0, y0, x1, y1 } = camera.visible();
    this.#drawColours(x0, y0, x1 - x0, y1 - y0);
    if (trace.meta.puzzle === "maze" && (!trace.finished || trace.meta.escaped)) {
      this.#drawPath(trace.path(trace.step), COLOURS.path, trace.finished ? 0.16 : 0.07);
    }
    if (selection) this.#drawPath(trace.path(selection.event), COLOURS.selected, 0.1);
    if (camera.scale >= READABLE) {
      for (let y = y0; y < y1; y++) {
        for (let x = x0; x < x1; x++) this.#drawMarks(y * camera.width + x);
      }
    } else {
      this.#dotFrontier();
    }
    if (trace.step > 0 && (!trace.finished || trace.meta.escaped)) this.#drawExpansion();
    if (selection) this.#outline(selection.cell, COLOURS.selected, 3, [2, 3]);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} columns
   * @param {number} rows
   */
  #drawColours(x, y, columns, rows) {
    const { pen, stale } = this;
    const { canvas, scale, left, top, width } = this.camera;
    if (stale.last >= 0) {
      const firstRow = Math.floor(stale.first / width);
      this.sheet.putImageData(this.image, 0, 0, 0, firstRow, width, Math.floor(stale.last / width) - firstRow + 1);
      this.stale = { first: Infinity, last: -1 };
    }
    const [across, down] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    pen.translate(left, top);
    if (columns <= 0 || rows <= 0) return;
    pen.imageSmoothingEnabled = scale < 1;
    pen.drawImage(this.sheet.canvas, x, y, columns, rows, x * scale, y * scale, columns * scale, rows * scale);
    if (scale < READABLE / 3) return;
    pen.fillStyle = "rgb(29 36 51 / 0.14)";
    for (let i = 0; i <= columns; i++) pen.fillRect((x + i) * scale - 0.5, y * scale, 1, rows * scale);
    for (let i = 0; i <= rows; i++) pen.fillRect(x * scale, (y + i) * scale - 0.5, columns * scale, 1);
  }

  /** @param {number} cell */
  #drawMarks(cell) {
    const { trace } = this;
    const event = trace.latest[cell] || trace.burnedBy(cell);
    const isTerrain = trace.symbol(cell) in trace.meta.terrain;
    const symbol = isTerrain ? trace.symbol(cell) : trace.symbol(cell).replace(/[.#]/, "").replace("*", "●");
    if (event) {
      this.#write(cell, String(trace.value[event]), 0.5, 0.53, 0.36);
      this.#write(cell, symbol, 0.18, 0.2, 0.24);
      if (trace.visit[event] > 1 && trace.meta.puzzle === "maze") this.#write(cell, `×${trace.visit[event]}`, 0.78, 0.84, 0.2);
    } else if (isTerrain) {
      // In the middle, a digit would read as an event's number.
      this.#write(cell, symbol, 0.18, 0.2, 0.24);
    } else if (symbol) {
      this.#write(cell, symbol, 0.5, 0.53, 0.42);
    } else if (trace.finished && trace.meta.puzzle === "light" && trace.symbols[cell] === FLOOR_CODE) {
      this.#write(cell, "×", 0.5, 0.53, 0.42);
    }
    if (this.queued[cell]) this.#outline(cell, COLOURS.path, 1.5, [5, 4]);
  }

  /** Keeps the frontier in sight when cells are too small for their outlines. */
  #dotFrontier() {
    const { pen, frontier } = this;
    const { scale } = this.camera;
    const side = Math.max(2, scale / 2);
    pen.fillStyle = css(COLOURS.path);
    for (let i = 0; i < frontier.length; i += Math.ceil(frontier.length / MOST_DOTS)) {
      const [x, y] = this.trace.locate(frontier[i]);
      pen.fillRect((x + 0.5) * scale - side / 2, (y + 0.5) * scale - side / 2, side, side);
    }
  }

  #drawExpansion() {
    const { trace, pen } = this;
    const { scale } = this.camera;
    for (const { cell, verdict } of scale >= READABLE ? trace.neighbors(trace.step, 500) : []) {
      const [x, y] = trace.locate(cell);
      pen.beginPath();
      pen.arc((x + 0.78) * scale, (y + 0.22) * scale, 0.16 * scale, 0, 2 * Math.PI);
      pen.fillStyle = css(VERDICTS[verdict].colour);
      pen.fill();
      this.#write(cell, VERDICTS[verdict].mark, 0.78, 0.235, 0.24, COLOURS.floor);
    }
    this.#outline(trace.cell[trace.step], COLOURS.current, Math.max(2.5, scale / 16), []);
  }

  /**
   * @param {number[]} cells
   * @param {import("./colours.js").Rgb} colour
   * @param {number} thickness in cells
   */
  #drawPath(cells, colour, thickness) {
    const { pen } = this;
    const { scale } = this.camera;
    pen.beginPath();
    for (const cell of cells) {
      const [x, y] = this.trace.locate(cell);
      pen.lineTo((x + 0.5) * scale, (y + 0.5) * scale);
    }
    pen.save();
    Object.assign(pen, { strokeStyle: css(colour), lineWidth: Math.max(2, thickness * scale), lineJoin: "round", lineCap: "round" });
    pen.globalAlpha = scale >= READABLE ? 0.38 : 0.9; // let the numbers show through
    pen.stroke();
    pen.restore();
  }

  /**
   * Frames a cell, in a size that can be seen at any zoom.
   * @param {number} cell
   * @param {import("./colours.js").Rgb} colour
   * @param {number} lineWidth
   * @param {number[]} dashes
   */
  #outline(cell, colour, lineWidth, dashes) {
    const { pen } = this;
    const { scale } = this.camera;
    const [x, y] = this.trace.locate(cell);
    const side = Math.max(scale - lineWidth - 2, 12);
    Object.assign(pen, { strokeStyle: css(colour), lineWidth });
    pen.setLineDash(dashes);
    pen.strokeRect((x + 0.5) * scale - side / 2, (y + 0.5) * scale - side / 2, side, side);
    pen.setLineDash([]);
  }

  /**
   * Writes in a cell. The place and size are fractions of it.
   * @param {number} cell
   * @param {string} text
   * @param {number} across
   * @param {number} down
   * @param {number} size
   * @param {import("./colours.js").Rgb} colour
   */
  #write(cell, text, across, down, size, colour = COLOURS.ink) {
    if (!text) return;
    const { scale } = this.camera;
    const [x, y] = this.trace.locate(cell);
    const font = `600 ${Math.round(size * scale + 2)}px system-ui, sans-serif`;
    Object.assign(this.pen, { font, fillStyle: css(colour), textAlign: "center", textBaseline: "middle" });
    this.pen.fillText(text, (x + across) * scale, (y + down) * scale, 0.9 * scale);
  }
}
