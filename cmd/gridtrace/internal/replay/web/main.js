// Loads the trace, and ties the controls to the board and the panel.

import { Board, READABLE } from "./board.js";
import { Camera } from "./camera.js";
import { Panel, element } from "./panel.js";
import { Trace, unpack } from "./trace.js";

/** Events a second. */
const SPEEDS = [1, 2, 4, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000, 300000];

class Player {
  playing = false;
  frameDue = false;
  /** The time that playing has got to. */
  playedTo = 0;
  selectedCell = -1;
  scrub = /** @type {HTMLInputElement} */ (element("scrub"));
  speed = /** @type {HTMLSelectElement} */ (element("speed"));

  /** @param {Trace} trace */
  constructor(trace) {
    const canvas = /** @type {HTMLCanvasElement} */ (element("board"));
    this.trace = trace;
    this.camera = new Camera(canvas, trace.meta.width, trace.meta.height, () => this.redraw());
    this.board = new Board(trace, this.camera);
    this.panel = new Panel(trace, (event) => this.jump(event));
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed.toLocaleString("en")} a second`, String(speed))));
    // Start at a speed that takes about half a minute.
    this.speed.selectedIndex = Math.max(1, SPEEDS.findIndex((speed) => speed * 30 >= trace.meta.events));
    this.camera.listen((cell) => this.select(cell));
    new ResizeObserver(() => this.camera.fit()).observe(canvas);
    this.#listen();
    this.select(-1);
    this.jump(0);
  }

  #listen() {
    const { trace, camera } = this;
    const by = (/** @type {number} */ events) => () => this.jump(trace.step + events);
    const page = Math.ceil(trace.meta.events / 20);
    /** @type {[button: string, keys: string[], action: () => void][]} */
    const controls = [
      ["play", [" ", "k"], () => this.play(!this.playing)],
      ["back", ["ArrowLeft"], by(-1)],
      ["forward", ["ArrowRight"], by(+1)],
      ["first", ["Home"], by(-Infinity)],
      ["last", ["End"], by(+Infinity)],
      ["zoom-in", ["+", "="], () => camera.zoom(1.5)],
      ["zoom-out", ["-"], () => camera.zoom(1 / 1.5)],
      ["fit", ["0"], () => camera.fit()],
      ["find", ["f"], () => this.find()],
      ["", ["PageUp"], by(-page)],
      ["", ["PageDown"], by(+page)],
      ["", ["ArrowUp"], () => this.changeSpeed(+1)],
      ["", ["ArrowDown"], () => this.changeSpeed(-1)],
      ["", ["Enter"], () => this.select(trace.step ? trace.cell[trace.step] : -1)],
      ["", ["Escape"], () => this.select(-1)],
      ["", ["Shift+ArrowLeft"], () => camera.pan(80, 0)],
      ["", ["Shift+ArrowRight"], () => camera.pan(-80, 0)],
      ["", ["Shift+ArrowUp"], () => camera.pan(0, 80)],
      ["", ["Shift+ArrowDown"], () => camera.pan(0, -80)],
    ];
    for (const [button, , action] of controls) if (button) element(button).addEventListener("click", action);
    document.addEventListener("keydown", (event) => {
      const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
      const control = controls.find(([, keys]) => keys.includes(key));
      const pressesButton = key === "Enter" && event.target instanceof HTMLButtonElement;
      if (!control || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      control[2]();
    });
    this.scrub.addEventListener("input", () => this.jump(this.scrub.valueAsNumber));
  }

  /** The selected cell with its last event so far, or else its first to come. */
  get selection() {
    const cell = this.selectedCell;
    return cell < 0 ? null : { cell, event: this.trace.latest[cell] || (this.trace.visits(cell)[0] ?? 0) };
  }

  /** @param {number} cell */
  select(cell) {
    this.selectedCell = cell;
    this.panel.showCell(this.selection);
    this.redraw();
  }

  /** @param {number} step */
  jump(step) {
    this.play(false);
    this.#show(step);
  }

  /** @param {number} step */
  #show(step) {
    const { trace, board } = this;
    const selectedEvent = this.selection?.event;
    board.seek(Math.min(Math.max(step, 0), trace.meta.events));
    this.scrub.valueAsNumber = trace.step;
    element("position").textContent = `${trace.step} / ${trace.meta.events}`;
    this.panel.showStep(board.frontier.length);
    if (this.selection?.event !== selectedEvent) this.panel.showCell(this.selection);
    this.redraw();
  }

  /** @param {boolean} playing */
  play(playing) {
    if (playing && this.trace.finished) this.#show(0);
    this.playing = playing;
    this.playedTo = performance.now();
    element("play").textContent = playing ? "Pause" : "Play";
    this.redraw();
  }

  /** @param {number} change */
  changeSpeed(change) {
    this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + change, 0), SPEEDS.length - 1);
  }

  find() {
    const [x, y] = this.trace.locate(this.trace.cell[Math.max(this.trace.step, 1)]);
    this.camera.scale = Math.max(this.camera.scale, 1.5 * READABLE);
    this.camera.centre(x + 0.5, y + 0.5);
  }

  redraw() {
    if (!this.frameDue) requestAnimationFrame(() => this.#frame());
    this.frameDue = true;
  }

  #frame() {
    if (this.playing) this.#advance();
    this.board.draw(this.selection);
    this.frameDue = false;
    if (this.playing) this.redraw();
  }

  #advance() {
    const now = performance.now();
    const interval = 1000 / Number(this.speed.value);
    // A tab that was hidden goes on where it was.
    this.playedTo = Math.max(this.playedTo, now - interval - 250);
    const events = Math.floor((now - this.playedTo) / interval);
    this.playedTo += events * interval;
    if (events > 0) this.#show(this.trace.step + events);
    if (this.trace.finished) this.play(false);
  }
}

const readJSON = (/** @type {string} */ id) => JSON.parse(element(id).textContent ?? "");

new Player(new Trace(readJSON("meta"), await unpack(readJSON("packed"))));
document.body.dataset.ready = "true";
