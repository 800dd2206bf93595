// Runs in the page before its own script, and notes what each frame draws on the board.

export interface Drawn {
  texts: { text: string; x: number; y: number }[];
  /** Each is its start, its control point and its tip. */
  arrows: [number, number][][];
  circles: { x: number; y: number; radius: number }[];
}

declare global {
  interface Window {
    drawn: Drawn;
    /** The texts on any other canvas. */
    captions: string[];
    /** What has broken the content security policy. */
    violations: string[];
    /** What the page has offered for download. */
    saved: Blob[];
  }
}

export function spy(): void {
  const prototype = CanvasRenderingContext2D.prototype;
  const watch = (
    method: "setTransform" | "fillText" | "moveTo" | "quadraticCurveTo" | "arc",
    note: (...args: never[]) => void,
  ) => {
    const original = prototype[method] as (...args: unknown[]) => void;
    prototype[method] = function (this: CanvasRenderingContext2D, ...args: unknown[]) {
      if (this.canvas.id === "board") note(...(args as never[]));
      else if (method === "fillText") window.captions.push(String(args[0]));
      original.apply(this, args);
    };
  };
  let from: [number, number] = [0, 0];
  watch("setTransform", () => (window.drawn = { texts: [], arrows: [], circles: [] }));
  watch("fillText", (text: string, x: number, y: number) => window.drawn.texts.push({ text, x, y }));
  watch("moveTo", (x: number, y: number) => (from = [x, y]));
  watch("quadraticCurveTo", (cx: number, cy: number, x: number, y: number) => window.drawn.arrows.push([from, [cx, cy], [x, y]]));
  watch("arc", (x: number, y: number, radius: number) => window.drawn.circles.push({ x, y, radius }));

  window.captions = [];
  window.violations = [];
  addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));

  window.saved = [];
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob: Blob) => {
    window.saved.push(blob);
    return createObjectURL(blob);
  };
  HTMLAnchorElement.prototype.click = () => {};
}
