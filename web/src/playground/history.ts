// The states to undo and redo.

const MOST_STATES = 200;

export class History<State> {
  #past: State[] = [];
  #future: State[] = [];

  constructor(public present: State) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  push(state: State): void {
    this.#past = [...this.#past.slice(1 - MOST_STATES), this.present];
    this.#future = [];
    this.present = state;
  }

  undo(): boolean {
    return this.#move(this.#past, this.#future);
  }

  redo(): boolean {
    return this.#move(this.#future, this.#past);
  }

  #move(from: State[], to: State[]): boolean {
    const state = from.pop();
    if (state === undefined) return false;
    to.push(this.present);
    this.present = state;
    return true;
  }
}
