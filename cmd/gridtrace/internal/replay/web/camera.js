// Which part of the grid is on the canvas, and the pointer gestures that change it.

const MAX_SCALE = 120;

export class Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} width in cells
   * @param {number} height in cells
   * @param {() => void} moved
   */
  constructor(canvas, width, height, moved) {
    this.canvas = canvas;
    this.width = width;
    this.height = height;
    this.moved = moved;
    /** CSS pixels a cell. */
    this.scale = 1;
    /** Where the grid's top left corner is on the canvas. */
    this.left = 0;
    this.top = 0;
  }

  get #fitScale() {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.max(0.02, Math.min((clientWidth - 40) / this.width, (clientHeight - 40) / this.height, 84));
  }

  fit() {
    this.scale = this.#fitScale;
    this.centre(this.width / 2, this.height / 2);
  }

  /**
   * Puts a point of the grid in the middle.
   * @param {number} x
   * @param {number} y
   */
  centre(x, y) {
    this.left = this.canvas.clientWidth / 2 - x * this.scale;
    this.top = this.canvas.clientHeight / 2 - y * this.scale;
    this.moved();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.left += dx;
    this.top += dy;
    this.moved();
  }

  /**
   * Zooms about a point of the canvas.
   * @param {number} factor
   */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const ratio = Math.min(Math.max(this.scale * factor, this.#fitScale / 2), MAX_SCALE) / this.scale;
    this.scale *= ratio;
    this.pan((x - this.left) * (1 - ratio), (y - this.top) * (1 - ratio));
  }

  /** Returns the columns and rows in view, the ends excluded. */
  visible() {
    const { clientWidth, clientHeight } = this.canvas;
    return {
      x0: Math.max(0, Math.floor(-this.left / this.scale)),
      y0: Math.max(0, Math.floor(-this.top / this.scale)),
      x1: Math.min(this.width, Math.ceil((clientWidth - this.left) / this.scale)),
      y1: Math.min(this.height, Math.ceil((clientHeight - this.top) / this.scale)),
    };
  }

  /**
   * Makes dragging pan and the wheel zoom.
   * @param {(cell: number) => void} clicked gets -1 for a click beside the grid
   */
  listen(clicked) {
    let dragged = 0;
    this.canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      this.canvas.setPointerCapture(event.pointerId);
    });
    this.canvas.addEventListener("pointermove", (event) => {
      if (!this.canvas.hasPointerCapture(event.pointerId)) return;
      dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      this.pan(event.movementX, event.movementY);
    });
    this.canvas.addEventListener("click", (event) => {
      if (dragged > 4) return;
      const x = Math.floor((event.offsetX - this.left) / this.scale);
      const y = Math.floor((event.offsetY - this.top) / this.scale);
      clicked(x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : -1);
    });
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
    }, { passive: false });
  }
}
