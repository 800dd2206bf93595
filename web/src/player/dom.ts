// Helpers for the page. Text only ever enters it as text.

export function element<E extends HTMLElement = HTMLElement>(id: string): E {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as E;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Sets an element's text, and leaves it alone if that is so already. */
export function say(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Makes a button act. After a click or a tap the keys go on to the board, and do not press it again. */
export function onPress(button: HTMLElement, action: () => void): void {
  button.addEventListener("click", (event) => {
    if (event.detail > 0) element("board").focus({ preventScroll: true });
    action();
  });
}

export function swatch(mark: string, background: string, color: string): HTMLElement {
  const span = make("span", { className: "swatch", ariaHidden: "true" }, mark);
  Object.assign(span.style, { background, color });
  return span;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser has no 2D canvas");
  return context;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
