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
  #covered: ArrayLike<number>[] = [];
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
    for (let i = 0; i < area; i++) this.#pixels[i] = theme.pixels[puzzle.tone(this.#firstCell + i)];
    this.#staleTo = area - 1;
  }

  /** Gives a cell its own colour, or another. */
  paint(cell: number, tone?: Tone): void {
    const i = cell - this.#firstCell;
    if (i < 0 || i >= this.#pixels.length) return;
    this.#pixels[i] = this.theme.pixels[tone ?? this.puzzle.tone(cell)];
    if (i < this.#staleFrom) this.#staleFrom = i;
    if (i > this.#staleTo) this.#staleTo = i;
  }

  /** Covers the queue and a path with their colours, and uncovers those of the last call. */
  cover(queue: ArrayLike<number>, path: ArrayLike<number>): void {
    for (const cells of this.#covered) for (let i = 0; i < cells.length; i++) this.paint(cells[i]);
    for (let i = 0; i < queue.length; i++) this.paint(queue[i], Tone.queued);
    for (let i = 0; i < path.length; i++) this.paint(path[i], Tone.path);
    this.#covered = [queue, path];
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
