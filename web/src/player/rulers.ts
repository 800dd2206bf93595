// The numbers of the rows and columns, which stay in view beside the grid.

import { type Camera, RULER } from "./camera";
import { FONT } from "./pen";
import { type Theme, Tone } from "./tones";

/** Returns the least of 1, 2, 5, 10, 20 and so on that keeps numbers some pixels apart. */
function spacing(scale: number, pixels: number): number {
  const power = 10 ** Math.max(Math.floor(Math.log10(pixels / scale)), 0);
  return power * ([1, 2, 5].find((factor) => factor * power * scale >= pixels) ?? 10);
}

export function drawRulers(
  context: CanvasRenderingContext2D,
  camera: Camera,
  theme: Theme,
  origin: { x: number; y: number },
): void {
  const { x0, y0, x1, y1 } = camera.visible();
  const { left, top, scale } = camera;
  context.fillStyle = theme.css[Tone.background];
  context.fillRect(0, 0, camera.width, RULER.top);
  context.fillRect(0, 0, RULER.left, camera.height);
  context.fillStyle = theme.css[Tone.ruler];
  context.font = `12px ${FONT}`;
  const digits = Math.max(String(origin.x + x0).length, String(origin.x + x1).length);
  const [across, down] = [spacing(scale, 8 * digits + 6), spacing(scale, 15)];
  for (let x = x0; x < x1; x++) {
    const at = left + (x + 0.5) * scale;
    if ((origin.x + x) % across === 0 && at >= RULER.left)
      context.fillText(String(origin.x + x), at, Math.max(top, RULER.top) - 9);
  }
  context.textAlign = "right";
  for (let y = y0; y < y1; y++) {
    const at = top + (y + 0.5) * scale;
    if ((origin.y + y) % down === 0 && at >= RULER.top)
      context.fillText(String(origin.y + y), Math.max(left, RULER.left) - 5, at, RULER.left - 6);
  }
}
