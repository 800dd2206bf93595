// What things look like. Each colour has a mark, a number or an outline beside it.

/** @typedef {readonly [number, number, number]} Rgb */

/** @satisfies {Record<string, Rgb>} */
export const COLOURS = {
  wall: [52, 59, 74],
  floor: [255, 255, 255],
  dark: [134, 143, 165],
  special: [205, 211, 222],
  queued: [158, 197, 255],
  burned: [255, 226, 184],
  ink: [29, 36, 51],
  current: [214, 31, 105],
  path: [36, 82, 201],
  selected: [122, 44, 191],
};

/** By verdict. @type {{mark: string, word: string, colour: Rgb}[]} */
export const VERDICTS = [
  { mark: "?", word: "unknown", colour: COLOURS.ink },
  { mark: "+", word: "queued", colour: [16, 122, 72] },
  { mark: "=", word: "seen", colour: [88, 97, 116] },
  { mark: "#", word: "wall", colour: [15, 18, 26] },
  { mark: "!", word: "timed out", colour: [196, 72, 10] },
  { mark: "~", word: "burned", colour: [196, 72, 10] },
  { mark: "×", word: "destroyed", colour: [150, 30, 30] },
];

/** @param {Rgb} rgb */
export function css(rgb) {
  return `rgb(${rgb.join(" ")})`;
}

/**
 * Returns the colour of a visited cell.
 * @param {import("./trace.js").Meta["puzzle"]} puzzle
 * @param {number} value the number that is shown on it
 * @param {number} maxValue
 * @returns {Rgb}
 */
export function shade(puzzle, value, maxValue) {
  if (puzzle === "chain") {
    // Steps of the golden angle keep chains with near numbers far apart in hue.
    const channel = (/** @type {number} */ offset) => Math.round(190 + 62 * Math.cos((value - 1) * 2.39996 + 0.5 - offset));
    return [channel(0), channel(2.094), channel(4.189)];
  }
  const share = maxValue > 1 ? Math.max(value - 1, 0) / (maxValue - 1) : 1;
  const mix = (/** @type {number} */ low, /** @type {number} */ high) => Math.round(low + (high - low) * share);
  if (puzzle === "blast") return [255, mix(140, 190), mix(90, 60)];
  return puzzle === "maze" ? [mix(255, 126), mix(190, 219), mix(150, 176)] : [mix(255, 255), mix(244, 190), mix(200, 40)];
}
