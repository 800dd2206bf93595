// Which part of the grid is on the canvas. It keeps the point in the middle, so a
// canvas that changes its size shows the same place at the same zoom.

import type { Grid } from "../trace/grid";

/** CSS pixels a cell from which on marks are drawn. */
export const READABLE = 18;
const MAX_SCALE = 160;
const MAX_FITTED_SCALE = 96;
/** The room for the numbers of the rows and columns, and the margin on the other sides. */
export const RULER = { left: 32, top: 20 };
const MARGIN = 8;

export class Camera {
  /** CSS pixels a cell. */
  scale = 1;
  /** The canvas, in CSS pixels. */
  width = 1;
  height = 1;
  layer = 0;
  /** Whether the whole grid is to stay in view. */
  fitted = true;
  /** The point of the grid that is in the middle. */
  #x = 0;
  #y = 0;

  constructor(public grid: Grid) {}

  /** Where the grid's top left corner is on the canvas. */
  get left(): number {
    return (this.width + RULER.left - MARGIN) / 2 - this.#x * this.scale;
  }

  get top(): number {
    return (this.height + RULER.top - MARGIN) / 2 - this.#y * this.scale;
  }

  get #fitScale(): number {
    const across = (this.width - RULER.left - MARGIN) / this.grid.width;
    const down = (this.height - RULER.top - MARGIN) / this.grid.height;
    return Math.max(0.02, Math.min(across, down, MAX_FITTED_SCALE));
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    if (this.fitted) this.fit();
  }

  fit(): void {
    this.fitted = true;
    this.scale = this.#fitScale;
    this.#x = this.grid.width / 2;
    this.#y = this.grid.height / 2;
  }

  /** Moves the grid by CSS pixels, but not out of sight. */
  pan(dx: number, dy: number): void {
    this.fitted = false;
    this.#x = Math.min(Math.max(this.#x - dx / this.scale, 0), this.grid.width);
    this.#y = Math.min(Math.max(this.#y - dy / this.scale, 0), this.grid.height);
  }

  /** Zooms about a point of the canvas. */
  zoom(factor: number, x = this.left + this.#x * this.scale, y = this.top + this.#y * this.scale): void {
    const [column, row] = [(x - this.left) / this.scale, (y - this.top) / this.scale];
    this.scale = Math.min(Math.max(this.scale * factor, this.#fitScale / 2), MAX_SCALE);
    this.pan(x - this.left - column * this.scale, y - this.top - row * this.scale);
  }

  centre(cell: number): void {
    this.fitted = false;
    this.#x = this.grid.x(cell) + 0.5;
    this.#y = this.grid.y(cell) + 0.5;
  }

  /** Centres a cell unless all of it is in view. */
  reveal(cell: number): void {
    const [x, y] = this.middle(cell);
    const half = this.scale / 2;
    const inView = x - half >= RULER.left && x + half <= this.width && y - half >= RULER.top && y + half <= this.height;
    if (!this.fitted && !inView) this.centre(cell);
  }

  /** Returns where the middle of a cell is on the canvas. */
  middle(cell: number): [number, number] {
    return [this.left + (this.grid.x(cell) + 0.5) * this.scale, this.top + (this.grid.y(cell) + 0.5) * this.scale];
  }

  /** Returns the cell at a point of the canvas, or -1. */
  cellAt(x: number, y: number): number {
    return this.grid.at(Math.floor((x - this.left) / this.scale), Math.floor((y - this.top) / this.scale), this.layer);
  }

  /** Returns the columns and rows in view, the ends excluded. */
  visible(): { x0: number; y0: number; x1: number; y1: number } {
    return {
      x0: Math.max(0, Math.floor(-this.left / this.scale)),
      y0: Math.max(0, Math.floor(-this.top / this.scale)),
      x1: Math.min(this.grid.width, Math.ceil((this.width - this.left) / this.scale)),
      y1: Math.min(this.grid.height, Math.ceil((this.height - this.top) / this.scale)),
    };
  }
}
