// The colours of one layer, as an image of one pixel a cell. It changes only where
// events happen, so a frame costs about the same on any size of trace.

import type { Puzzle } from "../puzzles/puzzle";
import { contextOf, make } from "./dom";
import { type Theme, Tone } from "./tones";

export class Sheet {
  readonly #context: CanvasRenderingContext2D;
  readonly #image: ImageData;
  readonly #pixels: Uint32Array;
  readonly #firstCell: number;
  /** The cells whose own colour is covered. */
  #covered: Int32Array[] = [];
  /** Calls of `cover` take turns as round 1 and 2. A cell has that of the call that covered it, or 0. */
  readonly #coverRound: Uint8Array;
  #round = 1;
  /** The first and last pixel that the canvas is behind on. */
  #staleFrom = 0;
  #staleTo = -1;

  constructor(
    private readonly puzzle: Puzzle,
    readonly theme: Theme,
    readonly layer: number,
  ) {
    const { width, height, area } = puzzle.grid;
    this.#context = contextOf(make("canvas", { width, height }));
    this.#image = this.#context.createImageData(width, height);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    this.#firstCell = layer * area;
    this.#coverRound = new Uint8Array(area);
    for (let i = 0; i < area; i++) this.#pixels[i] = theme.pixels[puzzle.tone(this.#firstCell + i)];
    this.#staleTo = area - 1;
  }

  /** Gives a cell its own colour, unless it is covered. */
  paint(cell: number): void {
    const i = cell - this.#firstCell;
    if (i >= 0 && i < this.#pixels.length && !this.#coverRound[i]) this.#set(i, this.puzzle.tone(cell));
  }

  #set(i: number, tone: Tone): void {
    const pixel = this.theme.pixels[tone];
    if (this.#pixels[i] === pixel) return;
    this.#pixels[i] = pixel;
    if (i < this.#staleFrom) this.#staleFrom = i;
    if (i > this.#staleTo) this.#staleTo = i;
  }

  /** Covers the queue and a path with their colours, and uncovers the other cells of the last call. */
  cover(queue: Int32Array, path: Int32Array): void {
    const round = 3 - this.#round;
    this.#coverWith(queue, Tone.queued, round);
    this.#coverWith(path, Tone.path, round);
    for (const cells of this.#covered) this.#uncover(cells, this.#round);
    this.#covered = [queue, path];
    this.#round = round;
  }

  #coverWith(cells: Int32Array, tone: Tone, round: number): void {
    for (let n = 0; n < cells.length; n++) {
      const i = cells[n] - this.#firstCell;
      if (i < 0 || i >= this.#pixels.length) continue;
      this.#coverRound[i] = round;
      this.#set(i, tone);
    }
  }

  #uncover(cells: Int32Array, round: number): void {
    for (let n = 0; n < cells.length; n++) {
      const i = cells[n] - this.#firstCell;
      if (i < 0 || i >= this.#pixels.length || this.#coverRound[i] !== round) continue;
      this.#coverRound[i] = 0;
      this.paint(cells[n]);
    }
  }

  /** Returns the image, up to date. */
  canvas(): HTMLCanvasElement {
    const { width } = this.#image;
    if (this.#staleTo >= 0) {
      const firstRow = Math.floor(this.#staleFrom / width);
      this.#context.putImageData(this.#image, 0, 0, 0, firstRow, width, Math.floor(this.#staleTo / width) - firstRow + 1);
    }
    this.#staleFrom = this.#pixels.length;
    this.#staleTo = -1;
    return this.#context.canvas;
  }
}
