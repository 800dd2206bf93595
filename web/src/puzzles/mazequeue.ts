// The part of a maze's queue that its events do not show: the states that an escape
// leaves behind, and with costs those that a cheaper one overtakes.

import { Diagonals, type SolveMazeRequest } from "../gen/gridtrace/v1/maze_pb";
import { Verdict } from "../gen/gridtrace/v1/trace_pb";
import { type Grid, WALL } from "../trace/grid";
import type { Trace, Waiting } from "../trace/trace";

const STEPS = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];

const MOST_TERRAIN_COST = 1000;

/** Returns the cost of each symbol. It leaves out what the service refuses, since a draft is drawn before that. */
export function terrainOf(request: SolveMazeRequest): Map<string, number> {
  const costs = new Map<string, number>();
  for (const { symbol, cost } of request.terrain) {
    const free = /^[!-~]$/.test(symbol) && !/[#.SER,;]/i.test(symbol) && !costs.has(symbol.toUpperCase());
    if (free && cost >= 1 && cost <= MOST_TERRAIN_COST) costs.set(symbol.toUpperCase(), cost);
  }
  return costs;
}

export class MazeQueue {
  readonly hasCosts: boolean;
  readonly terrain: Map<string, number>;

  constructor(
    private readonly request: SolveMazeRequest,
    private readonly grid: Grid,
    private readonly trace: Trace,
    /** Returns a cell's symbol with no start or exit in the way, or E on an exit that hides a reset. */
    private readonly ground: (cell: number) => string,
  ) {
    this.terrain = terrainOf(request);
    this.hasCosts = this.terrain.size > 0 || request.straightCost !== undefined || request.diagonalCost !== undefined;
  }

  /** Returns the cost and the time of the state one step from an event. A time of 0 or less has run out. */
  after(event: number, cell: number): { cost: number; time: number } {
    const { grid, trace } = this;
    const { straightCost = 1, diagonalCost = straightCost, untimed, timer = 0 } = this.request;
    const from = trace.cell[event];
    const diagonal = grid.x(from) !== grid.x(cell) && grid.y(from) !== grid.y(cell);
    const price = (this.terrain.get(this.ground(cell)) ?? 1) * (diagonal ? diagonalCost : straightCost);
    const time = untimed ? 1 : trace.value("timeLeft", event) - price;
    const windsUp = !untimed && time > 0 && this.ground(cell) === "R";
    return { cost: trace.value("cost", event) + price, time: windsUp ? timer : time };
  }

  /** Completes the queue of a whole trace. */
  settle(escaped: boolean): void {
    if (this.hasCosts) this.#settleByCell(escaped);
    else if (escaped) this.#settleInOrder();
  }

  /** Every event but the start was queued, and in this order. The exit came last. */
  #settleInOrder(): void {
    const abandoned: Waiting[] = [];
    let queued = 1;
    this.#eachExpansion((queuedAt, cells) => {
      for (const cell of cells) if (++queued >= this.trace.count) abandoned.push({ cell, queuedAt, event: 0 });
    });
    this.trace.settleQueue(abandoned.slice(0, -1));
  }

  /** With costs, a state can be dropped without an event, so only its cell is known to wait. */
  #settleByCell(escaped: boolean): void {
    const { trace } = this;
    const waiting = new Map<number, number>();
    this.#eachExpansion((event, cells) => {
      trace.queuedAt[event] = Math.min(trace.queuedAt[event], waiting.get(trace.cell[event]) ?? event);
      waiting.delete(trace.cell[event]);
      for (const cell of cells) if (!waiting.has(cell)) waiting.set(cell, event);
    });
    trace.settleQueue(escaped ? [...waiting].map(([cell, queuedAt]) => ({ cell, queuedAt, event: 0 })) : []);
  }

  /** Visits each event with the cells that it queued. */
  #eachExpansion(visit: (event: number, cells: number[]) => void): void {
    const { trace } = this;
    const queuedBy = trace.neighborCount ? (event: number) => this.#listed(event) : this.#unlisted();
    for (let event = 1; event <= trace.count; event++) visit(event, queuedBy(event));
  }

  #listed(event: number): number[] {
    const { firstNeighbor, verdict, neighborCell } = this.trace;
    const cells = [];
    for (let n = firstNeighbor[event]; n < firstNeighbor[event + 1]; n++)
      if (verdict[n] === Verdict.QUEUED) cells.push(neighborCell[n]);
    return cells;
  }

  /**
   * For a trace without neighbors, returns a function that must be given each event in
   * order. It applies the verdicts of docs/api.md to that one step, and searches nothing.
   */
  #unlisted(): (event: number) => number[] {
    const { grid, trace } = this;
    const [expandedTime, queuedTime, queuedCost] = [0, 0, 0].map(() => new Int32Array(grid.area));
    return (event) => {
      const from = trace.cell[event];
      const cells: number[] = [];
      if (grid.symbol(from) === "E") return cells;
      expandedTime[from] = this.request.untimed ? 1 : trace.value("timeLeft", event);
      for (const cell of this.#openNeighbors(from)) {
        const { cost, time } = this.after(event, cell);
        const seen = time <= expandedTime[cell] || (time <= queuedTime[cell] && (!this.hasCosts || cost >= queuedCost[cell]));
        if (seen) continue;
        queuedTime[cell] = time;
        queuedCost[cell] = cost;
        cells.push(cell);
        if (!this.hasCosts && grid.symbol(cell) === "E") break;
      }
      return cells;
    };
  }

  #openNeighbors(from: number): number[] {
    const { grid } = this;
    const { diagonals } = this.request;
    const cellBy = (dx: number, dy: number) => grid.at(grid.x(from) + dx, grid.y(from) + dy);
    const open = (dx: number, dy: number) => Number(cellBy(dx, dy) >= 0 && grid.symbols[cellBy(dx, dy)] !== WALL);
    const openBeside = {
      [Diagonals.UNSPECIFIED]: Infinity,
      [Diagonals.NO_CORNERS]: 2,
      [Diagonals.CUT_CORNERS]: 1,
      [Diagonals.ALWAYS]: 0,
    }[diagonals];
    return STEPS.filter(([dx, dy]) => open(dx, dy) && (!dx || !dy || open(dx, 0) + open(0, dy) >= openBeside)).map(([dx, dy]) =>
      cellBy(dx, dy),
    );
  }
}
