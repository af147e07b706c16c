// The report's map, on which units are moved and terrain is painted, with the mouse or the keyboard.

/** @import {Command, Hex, MapView, Piece} from "./types.js" */

import { button, byId, make, markup, patch } from "./dom.js";
import { hexAt, line, outline, shifted } from "./hexes.js";
import { onNews, posts, send } from "./server.js";
import { markEntry } from "./tables.js";

/** @type {Record<string, Hex | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A map of more columns or rows than this is too fine to edit whole, and zooming is offered. */
const LEGIBLE = 24;

const frame = byId("map");
const overlay = document.createElementNS("http://www.w3.org/2000/svg", "g");

/** @type {MapView} */
let map = { html: "", rows: [], terrains: [], units: [], unpaintable: null };
/** @type {string[][]} */
let glyphs = [];
/**
 * By hex. A unit hides an object that it stands on.
 * @type {Map<string, Piece>}
 */
let pieces = new Map();
/** @type {Hex} */
let cursor = [0, 0];
/**
 * The glyph that is painted; none while units are moved.
 * @type {string | null}
 */
let brush = null;
/**
 * The unit in hand and the hex by which it was picked up, or the hexes of a stroke.
 * @type {{piece: Piece, from: Hex} | {hexes: Hex[]} | null}
 */
let gesture = null;
let refusal = "";

/** @returns {SVGSVGElement} */
function picture() {
  return /** @type {SVGSVGElement} */ (frame.querySelector(".map"));
}

/** @param {Hex} hex */
function moveCursor([column, row]) {
  /** @type {(place: number, length: number) => number} */
  const within = (place, length) => Math.max(0, Math.min(place, length - 1));
  const before = cursor;
  cursor = [within(column, glyphs[within(row, glyphs.length)].length), within(row, glyphs.length)];
  if (gesture && "hexes" in gesture) gesture.hexes.push(...line(before, cursor).filter(([left]) => left >= 0));
  drawCursor();
}

function begin() {
  const piece = pieces.get(String(cursor));
  refusal = "";
  if (brush !== null) {
    gesture = { hexes: [cursor] };
  } else if (piece?.entry) {
    gesture = { piece, from: cursor };
    markEntry(piece.entry);
  } else if (piece) {
    refusal = `${piece.name} has no entry of its own to move: it is drafted, or a part of the map.`;
  }
  drawCursor();
}

async function finish() {
  const done = gesture;
  gesture = null;
  /** @type {Command | undefined} */
  let command;
  if (done && "hexes" in done) {
    command = { command: "paint", glyph: brush ?? "", hexes: done.hexes };
  } else if (done && String(done.from) !== String(cursor)) {
    // The first of an entry's units stands at its `at`.
    const [first] = map.units.filter(({ entry }) => entry === done.piece.entry);
    const at = shifted((isSpread(done.piece) ? done.piece : first).hexes[0], done.from, cursor);
    command = { command: "set", path: `${done.piece.entry}.at`, value: `(${at.join(", ")})` };
  }
  if (command) refusal = (await send(command)).error ?? "";
  drawCursor();
}

/**
 * Whether a unit's entry is spread over a zone. It gathers round the hex to which any of its units is dragged.
 * @param {Piece} piece
 * @returns {boolean}
 */
function isSpread({ entry }) {
  const table = posts.scenario?.tables.find(({ title }) => title === "Units");
  return table?.rows.find(({ path }) => path === entry)?.cells[table.columns.indexOf("at")].value === "none";
}

/** @returns {Hex[]} The hexes that the gesture would fill. */
function preview() {
  if (gesture === null || "hexes" in gesture) return gesture?.hexes ?? [];
  const { piece, from } = gesture;
  const moved = isSpread(piece) ? [piece] : map.units.filter(({ entry }) => entry === piece.entry);
  return moved.flatMap(({ hexes }) => hexes).map((hex) => shifted(hex, from, cursor));
}

function drawCursor() {
  const shapes = Object.entries({ preview: preview(), cursor: [cursor] }).map(([name, hexes]) => {
    const path = document.createElementNS(overlay.namespaceURI, "path");
    path.setAttribute("class", name);
    path.setAttribute("d", outline(hexes));
    return path;
  });
  patch(overlay, ...shapes);
  const piece = pieces.get(String(cursor));
  frame.dataset.tool = brush !== null ? "brush" : gesture ? "holding" : piece?.entry ? "hand" : "";

  const terrain = map.terrains.find(({ glyph }) => glyph === glyphs[cursor[1]]?.[cursor[0]]);
  const side = posts.scenario?.sides[piece?.side ?? -1];
  const held = gesture && "piece" in gesture && `holding ${gesture.piece.name}`;
  const words = [String(cursor), terrain?.words, piece && (side ? `${piece.name} of ${side.name}` : piece.name), held];
  patch(byId("readout"), make("span", { class: "error", role: "alert" }, refusal), make("span", {}, words.filter(Boolean).join(" · ")));
}

/** @param {PointerEvent} event */
function point({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture().getScreenCTM()?.inverse());
  const hex = hexAt(x, y);
  if (String(hex) !== String(cursor)) moveCursor(hex);
  return String(hex) === String(cursor);
}

function cancel() {
  [gesture, refusal] = [null, ""];
  drawCursor();
}

frame.addEventListener("pointerdown", (event) => {
  // A press on the frame itself is on its scroll bar, or beside the map.
  if (event.button !== 0 || event.target === frame || !point(event)) return;
  begin();
  if (gesture) frame.setPointerCapture(event.pointerId);
});
frame.addEventListener("pointermove", (event) => frame.firstChild && point(event));
frame.addEventListener("pointerup", finish);
frame.addEventListener("pointercancel", cancel);

frame.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (arrow) {
    const stride = event.shiftKey ? 5 : 1;
    moveCursor([cursor[0] + stride * arrow[0], cursor[1] + stride * arrow[1]]);
  } else if (event.key === "Enter" || event.key === " ") {
    if (gesture === null) begin();
    else finish();
    if (brush !== null) finish();
  } else if (event.key.toLowerCase() === "n" && map.units.length > 0) {
    const firsts = [...new Map(map.units.toReversed().map((unit) => [unit.entry ?? unit.id, unit])).values()].reverse();
    const here = pieces.get(String(cursor));
    const place = firsts.findIndex((unit) => here && (unit.entry ?? unit.id) === (here.entry ?? here.id));
    moveCursor(firsts.at(event.shiftKey ? Math.max(place, 0) - 1 : (place + 1) % firsts.length)?.hexes[0] ?? cursor);
  } else if (event.key === "Escape") {
    cancel();
  } else {
    return;
  }
  event.preventDefault();
  overlay.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
});

function drawTools() {
  if (map.unpaintable !== null || !map.terrains.some(({ glyph }) => glyph === brush)) brush = null;
  /** @type {(glyph: string | null, title: string, ...content: (Node | string)[]) => HTMLElement} */
  const tool = (glyph, title, ...content) => {
    const onchange = () => {
      brush = glyph;
      cancel();
      drawTools();
    };
    const disabled = glyph !== null && map.unpaintable !== null;
    return make("label", { title }, make("input", { type: "radio", name: "tool", checked: glyph === brush, disabled, onchange }), ...content);
  };
  const brushes = map.terrains.map(({ name, glyph, sign, words }) => tool(glyph, map.unpaintable ?? `Paint ${words}`, markup(sign), name));
  const zoom = () => {
    frame.classList.toggle("zoomed");
    drawTools();
    overlay.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const isZoomed = frame.classList.contains("zoomed");
  const isFine = glyphs.length > LEGIBLE || glyphs.some((row) => row.length > 2 * LEGIBLE);
  patch(
    byId("tools"),
    make("div", { role: "radiogroup", "aria-label": "Tool" }, tool(null, "Drag a unit to move it", "Move units"), ...brushes),
    (isFine || isZoomed) && button("Zoom", zoom, { "aria-pressed": String(isZoomed) }),
  );
}

function draw() {
  if (!posts.scenario) return;
  const isNew = posts.scenario.map.html !== map.html;
  map = posts.scenario.map;
  glyphs = map.rows.map((row) => [...row]);
  const objectsFirst = map.units.toSorted((one, other) => Number(one.side !== null) - Number(other.side !== null));
  pieces = new Map(objectsFirst.flatMap((piece) => piece.hexes.map((hex) => [String(hex), piece])));
  if (isNew) {
    const [board, key] = markup(map.html).children;
    const { scrollLeft, scrollTop } = frame;
    frame.replaceChildren(board);
    byId("map-key").replaceChildren(key);
    picture().append(overlay);
    frame.style.setProperty("--natural-width", `${picture().viewBox.baseVal.width}px`);
    frame.scrollTo(scrollLeft, scrollTop);
  }
  drawTools();
  moveCursor(cursor);
}

onNews(["scenario"], draw);
