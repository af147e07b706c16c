// The field in which one value is changed.

/** @import {Cell} from "./types.js" */

import { askAbout } from "./ask.js";
import { make } from "./dom.js";
import { posts, send } from "./server.js";
import { tell } from "./widgets.js";

/** The last number in a value, such as the 40 of `Points(40)`. */
const LAST_NUMBER = /-?\d+(\.\d+)?(?=[^\d"]*$)/;

/**
 * By path: what was entered and is not yet in the draft, because it is on its way or was refused.
 * @type {Map<string, {value: string, error?: string}>}
 */
const entered = new Map();

/** Forgets refused values, which were meant for another set-up. */
export function forgetEntries() {
  entered.clear();
}

/**
 * Why the value at a path was refused, if it was.
 * @param {string} path
 * @returns {string | undefined}
 */
export function refusalAt(path) {
  return entered.get(path)?.error;
}

/**
 * The value that was last entered at a path, while the draft does not have it.
 * @param {string} path
 * @returns {string | undefined}
 */
export function entryAt(path) {
  return entered.get(path)?.value;
}

/**
 * Sends a value. Of those that come while one is on its way, as from a key held down, only the last follows it.
 * @param {string} path
 * @param {string} value
 * @param {() => void} redraw
 */
export async function enter(path, value, redraw) {
  const isOnItsWay = entered.has(path) && refusalAt(path) === undefined;
  entered.set(path, { value });
  tell("");
  redraw();
  if (isOnItsWay) return;
  for (let entry = entered.get(path); entry !== undefined && entry.error === undefined; entry = entered.get(path)) {
    const { error } = await send({ command: "set", path, value: entry.value.trim() || "none" });
    if (entered.get(path) !== entry) continue;
    if (error === undefined) entered.delete(path);
    else entry.error = error;
  }
  redraw();
}

/**
 * A value without the quotes that a file needs.
 * @param {string} value
 * @returns {string}
 */
function bare(value) {
  return /^"[^"\\]*"$/.test(value) ? value.slice(1, -1) : value;
}

/**
 * @param {string} value
 * @param {number} step
 * @returns {string}
 */
function stepped(value, step) {
  return value.replace(LAST_NUMBER, (number) => String(Number((Number(number) + step).toFixed(6))));
}

/**
 * A list to choose from, for a name; and else a box to type in.
 * @param {{path: string, label: string, column: string, cell: Cell, errorId: string}} place
 * @param {() => void} redraw
 * @returns {HTMLElement}
 */
export function field({ path, label, column, cell, errorId }, redraw) {
  const value = entryAt(path) ?? cell.value;
  const choices = posts.scenario?.choices[column];
  const chosen = choices?.find((choice) => bare(choice) === bare(value));
  /** @param {boolean} takesKeyboard */
  const choose = (takesKeyboard) => askAbout(path, chosen === undefined ? "" : (choices ?? []).join(","), takesKeyboard);
  /** @param {string} next */
  const change = (next) => {
    choose(false);
    enter(path, next, redraw);
  };
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  const onkeydown = (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "?") {
      choose(true);
    } else if (event.key === "Escape") {
      entered.delete(path);
      if (chosen === undefined) event.target.value = cell.value === "none" ? "" : cell.value;
      redraw();
    } else if (step !== undefined && chosen === undefined && LAST_NUMBER.test(event.target.value)) {
      change(stepped(event.target.value, event.shiftKey ? 10 * step : step));
    } else {
      return;
    }
    event.preventDefault();
  };
  const isRefused = refusalAt(path) !== undefined;
  const attributes = {
    "data-path": path,
    "aria-label": label,
    "aria-invalid": isRefused && "true",
    "aria-describedby": isRefused && errorId,
    class: [cell.was !== undefined && "changed", (value === "0" || value === "none") && "unset"].filter(Boolean).join(" "),
    title: cell.was === undefined ? path : `${path}\nSaved: ${cell.was}`,
    onclick: () => choose(false),
    onchange: (/** @type {Event & {target: HTMLInputElement}} */ { target }) => change(target.value),
    onkeydown,
  };
  if (choices && chosen !== undefined) {
    return make("select", attributes, ...choices.map((own) => make("option", { value: own, selected: own === chosen }, bare(own))));
  }
  const text = value === "none" ? "" : value;
  const style = `width: ${Math.min(Math.max(text.length, 2), 26) + 2}ch`;
  return make("input", { ...attributes, value: text, placeholder: "–", style, spellcheck: "false", autocomplete: "off" });
}
