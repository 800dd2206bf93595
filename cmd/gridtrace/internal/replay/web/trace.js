// The events of a trace, and the state of the grid after any number of them.
// Cells are numbered from 0 in reading order; events from 1, so that 0 means none.

/**
 * @typedef {object} Meta
 * @property {string} title
 * @property {"chain" | "maze" | "light" | "blast"} puzzle
 * @property {number} height
 * @property {number} width
 * @property {number} events
 * @property {number} neighbors
 * @property {string} answer
 * @property {boolean} escaped
 * @property {string[]} values the names of an event's numbers; the first is shown on its cell
 * @property {boolean} breadthFirst whether events come in the order that they were queued
 * @property {Record<string, number>} terrain costs by symbol
 */

export const QUEUED = 1;
const BURNED = 5;
const DESTROYED = 6;
export const SQUARE = 2;

/**
 * Returns the bytes of gzip in base64.
 * @param {string} packed
 */
export async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Returns a function that reads the next signed varint.
 * @param {Uint8Array} bytes
 * @param {number} at
 */
function varints(bytes, at) {
  return () => {
    let n = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      n |= (bytes[at] & 0x7f) << shift;
      more = bytes[at++] > 0x7f;
    }
    return (n >>> 1) ^ -(n & 1);
  };
}

export class Trace {
  /**
   * @param {Meta} meta
   * @param {Uint8Array} bytes as replay.go packs them
   */
  constructor(meta, bytes) {
    const cells = meta.height * meta.width;
    const perEvent = () => new Int32Array(meta.events + 2);
    this.meta = meta;
    this.symbols = bytes.subarray(0, cells);
    this.cell = perEvent();
    this.parent = perEvent();
    this.depth = perEvent();
    this.values = meta.values.map(perEvent);
    /** The number that is shown on an event's cell. */
    this.value = this.values[0];
    this.shape = new Uint8Array(meta.events + 2);
    /** The event before on the same cell. */
    this.earlier = perEvent();
    /** Which visit to its cell an event is, from 1. */
    this.visit = perEvent();
    /** The event from which on an event is in the queue. */
    this.queuedAt = perEvent();
    this.firstNeighbor = perEvent();
    this.neighborCell = new Int32Array(meta.neighbors);
    this.verdict = new Uint8Array(meta.neighbors);
    /** Each cell's last event in the whole trace. */
    this.final = new Int32Array(cells);
    /** Each cell's last event up to `step`. */
    this.latest = new Int32Array(cells);
    /** In a blast, the first event whose ray burns each cell. */
    this.burnedAt = new Int32Array(meta.puzzle === "blast" ? cells : 0);
    /** If not breadth-first: the cells queued since their last event, and by which event first. @type {Map<number, number>} */
    this.waiting = new Map();
    this.step = 0;
    this.maxValue = 1;
    this.#read(varints(bytes, cells));
    this.abandoned = this.#findAbandoned();
    /** The least `queuedAt` of an event and all after it. */
    this.firstQueuedAt = this.queuedAt.slice();
    for (let e = meta.events - 1; e > 0; e--) this.firstQueuedAt[e] = Math.min(this.queuedAt[e], this.firstQueuedAt[e + 1]);
  }

  /** @param {() => number} next */
  #read(next) {
    let neighbors = 0;
    for (let e = 1, levelStart = 1; e <= this.meta.events; e++) {
      const cell = (this.cell[e] = this.cell[e - 1] + next());
      const back = next();
      this.parent[e] = back && e - back;
      this.depth[e] = back && this.depth[e - back] + 1;
      for (const value of this.values) value[e] = next();
      this.shape[e] = next();
      this.maxValue = Math.max(this.maxValue, this.value[e]);
      this.earlier[e] = this.final[cell];
      this.visit[e] = this.visit[this.earlier[e]] + 1;
      this.final[cell] = e;
      // A level's sources join the queue as it begins.
      if (this.value[e] !== this.value[e - 1] || this.shape[e] !== this.shape[e - 1]) levelStart = e;
      this.queuedAt[e] = this.parent[e] || levelStart;
      if (!this.meta.breadthFirst) {
        // The cell may have been queued earlier, at a higher cost.
        this.queuedAt[e] = Math.min(this.queuedAt[e], this.waiting.get(cell) ?? e);
        this.waiting.delete(cell);
      }
      for (let left = next(); left > 0; left--) {
        const neighbor = cell + next();
        const verdict = next();
        this.neighborCell[neighbors] = neighbor;
        this.verdict[neighbors++] = verdict;
        if (verdict === BURNED || verdict === DESTROYED) this.burnedAt[neighbor] ||= e;
        if (verdict === QUEUED && !this.meta.breadthFirst && !this.waiting.has(neighbor)) this.waiting.set(neighbor, e);
      }
      this.firstNeighbor[e + 1] = neighbors;
    }
  }

  /** Returns the states that an escape leaves in the queue, which have no events. */
  #findAbandoned() {
    /** @type {{cell: number, queuedAt: number}[]} */
    const queued = [];
    const { events, escaped } = this.meta;
    if (!escaped) return queued;
    if (!this.meta.breadthFirst) return [...this.waiting].map(([cell, queuedAt]) => ({ cell, queuedAt }));
    // Every event but the start was queued, and in this order; the exit came last.
    for (let e = 1, count = 1; e < events; e++) {
      for (let n = this.firstNeighbor[e]; n < this.firstNeighbor[e + 1]; n++) {
        if (this.verdict[n] === QUEUED && ++count >= events) queued.push({ cell: this.neighborCell[n], queuedAt: e });
      }
    }
    return queued.slice(0, -1);
  }

  get finished() {
    return this.step === this.meta.events;
  }

  /**
   * Moves to the state after an event, at a cost of the distance to it.
   * @param {number} step
   * @param {(cell: number) => void} changed
   */
  seek(step, changed) {
    while (this.step < step) {
      const cell = this.cell[++this.step];
      this.latest[cell] = this.step;
      changed(cell);
      this.#eachFirstBurned(this.step, changed);
    }
    while (this.step > step) {
      const cell = this.cell[this.step];
      this.latest[cell] = this.earlier[this.step--];
      changed(cell);
      this.#eachFirstBurned(this.step + 1, changed);
    }
  }

  /**
   * Visits the cells that an event is the first to burn.
   * @param {number} event
   * @param {(cell: number) => void} visit
   */
  #eachFirstBurned(event, visit) {
    if (this.meta.puzzle !== "blast") return;
    for (let n = this.firstNeighbor[event]; n < this.firstNeighbor[event + 1]; n++) {
      if (this.burnedAt[this.neighborCell[n]] === event) visit(this.neighborCell[n]);
    }
  }

  /**
   * Returns the first event up to `step` whose ray has burned a cell, or 0.
   * @param {number} cell
   */
  burnedBy(cell) {
    return this.meta.puzzle === "blast" && this.burnedAt[cell] <= this.step ? this.burnedAt[cell] : 0;
  }

  /** Returns the cells of the states in the queue. */
  frontier() {
    const cells = this.abandoned.filter((state) => state.queuedAt <= this.step).map((state) => state.cell);
    for (let e = this.step + 1; e <= this.meta.events && this.firstQueuedAt[e] <= this.step; e++) {
      if (this.queuedAt[e] <= this.step) cells.push(this.cell[e]);
    }
    // With costs, a state can be dropped without an event, so only the cells are known.
    return this.meta.breadthFirst ? cells : [...new Set(cells)];
  }

  /**
   * Returns what an event looked at, up to a number of neighbors.
   * @param {number} event
   * @param {number} most
   */
  neighbors(event, most) {
    const first = this.firstNeighbor[event];
    const length = Math.min(this.firstNeighbor[event + 1] - first, most);
    return Array.from({ length }, (_, i) => ({ cell: this.neighborCell[first + i], verdict: this.verdict[first + i] }));
  }

  /**
   * Returns the cells from an event's root to the event.
   * @param {number} event
   */
  path(event) {
    const cells = [];
    for (let e = event; e; e = this.parent[e]) cells.push(this.cell[e]);
    return cells.reverse();
  }

  /**
   * Returns all events on a cell, in order.
   * @param {number} cell
   */
  visits(cell) {
    const events = [];
    for (let e = this.final[cell]; e; e = this.earlier[e]) events.push(e);
    return events.reverse();
  }

  /** @param {number} cell */
  symbol(cell) {
    return String.fromCharCode(this.symbols[cell]);
  }

  /**
   * Returns a cell's column and row, from 0.
   * @param {number} cell
   * @returns {[number, number]}
   */
  locate(cell) {
    return [cell % this.meta.width, Math.floor(cell / this.meta.width)];
  }
}
