// Where hexes are in the report's map, as render/html/geometry.rs lays them out.

/** @import {Hex} from "./types.js" */

const [ACROSS, DOWN] = [26, 22];

/**
 * @param {Hex} hex
 * @returns {[number, number]}
 */
function centre([column, row]) {
  return [ACROSS * (column + (row & 1) / 2), DOWN * row];
}

/**
 * The hex whose centre is nearest to a point, on the map or off it.
 * @param {number} x
 * @param {number} y
 * @returns {Hex}
 */
export function hexAt(x, y) {
  const [one, other] = [Math.floor(y / DOWN), Math.ceil(y / DOWN)].map(
    (row) => /** @type {Hex} */ ([Math.round(x / ACROSS - (row & 1) / 2), row]),
  );
  const [near, far] = [one, other].map(centre).map(([across, down]) => Math.hypot(across - x, down - y));
  return near <= far ? one : other;
}

/**
 * Where a hex comes to if it goes as far, and the same way, as from `from` to `to`.
 * @param {Hex} hex
 * @param {Hex} from
 * @param {Hex} to
 * @returns {Hex}
 */
export function shifted(hex, from, to) {
  const [own, start, end] = [hex, from, to].map(centre);
  return hexAt(own[0] + end[0] - start[0], own[1] + end[1] - start[1]);
}

/**
 * The hexes of a line, with both of its ends. A quick hand skips some between two of the mouse's events.
 * @param {Hex} from
 * @param {Hex} to
 * @returns {Hex[]}
 */
export function line(from, to) {
  const [[x, y], [endX, endY]] = [from, to].map(centre);
  const steps = Math.max(1, Math.ceil((2 * Math.hypot(endX - x, endY - y)) / DOWN));
  return Array.from({ length: steps + 1 }, (_, step) => hexAt(x + ((endX - x) * step) / steps, y + ((endY - y) * step) / steps));
}

/**
 * The `d` of a path that covers the hexes.
 * @param {Hex[]} hexes
 * @returns {string}
 */
export function outline(hexes) {
  return hexes.map((hex) => `M${centre(hex).join(" ")}m0-15l13 8v14l-13 8l-13-8v-14z`).join("");
}
