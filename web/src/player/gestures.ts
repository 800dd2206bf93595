// Turns the mouse, a pen and fingers into taps, strokes, pans and zooms.

/** How far a press may slip, in CSS pixels, and still be a tap. */
const SLIP = 10;

interface Point {
  x: number;
  y: number;
}

export interface GestureTarget {
  /** Whether dragging paints, and does not pan. */
  paints(): boolean;
  tap(at: Point): void;
  stroke(from: Point, to: Point, begins: boolean): void;
  pan(dx: number, dy: number): void;
  zoom(factor: number, at: Point): void;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export function listenForGestures(canvas: HTMLElement, target: GestureTarget): void {
  /** Where each pointer that is down was last acted on. */
  const pointers = new Map<number, Point>();
  // A press does nothing until it moves or lifts, since a second finger may follow it.
  let gesture: "press" | "stroke" | "pan" = "press";

  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    gesture = pointers.size === 1 && event.button === 0 ? "press" : "pan";
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (gesture === "press" && distance(from, to) <= SLIP)) return;
    const begins = gesture === "press";
    if (begins) gesture = target.paints() ? "stroke" : "pan";
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      target.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      target.zoom(Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1), between(to, other));
    } else if (gesture === "stroke") {
      target.stroke(from, to, begins);
    } else {
      target.pan(to.x - from.x, to.y - from.y);
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    const at = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (at && gesture === "press") target.tap(at);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => {
    if (target.paints()) event.preventDefault(); // the right button pans then
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      target.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pointOf(event));
    },
    { passive: false },
  );
}
