// The tables of values, the modules, and a form for any other value.

/** @import {Row, Scenario, Table} from "./types.js" */

import { button, byId, make, markup, patch } from "./dom.js";
import { enter, entryAt, field, forgetEntries, refusalAt } from "./fields.js";
import { onNews, posts, send } from "./server.js";
import { counted } from "./widgets.js";

/** A longer table is shown so many rows at a time, and can be searched. */
const PAGE = 30;
const MODULES = "rules.modules";

/**
 * By title: the words that a table is searched for, and how many rows of it are shown.
 * @type {Map<string, {words: string, length: number}>}
 */
const searches = new Map();
/** The entry of the unit that was last chosen on the map. */
let chosenEntry = "";
let shownSetup = 0;
let otherRefusal = "";

/**
 * Marks the row of a unit's entry, and shows it however long its table is.
 * @param {string} path
 */
export function markEntry(path) {
  chosenEntry = path;
  draw();
}

/**
 * A row, and under it the reasons for which its values were refused.
 * @param {Row} row
 * @param {string[]} columns
 * @param {Scenario} scenario
 * @returns {HTMLElement}
 */
function rowGroup({ name, path, side, fixed, cells }, columns, { sides }) {
  const errorId = `refusal-${encodeURIComponent(path)}`;
  const fields = cells.map((cell, index) => {
    const column = columns[index];
    if (fixed !== null) return make("td", { class: "fixed", title: fixed }, cell.value === "none" ? "–" : cell.value);
    return make("td", {}, field({ path: `${path}.${column}`, label: `${name} ${heading(column)}`, column, cell, errorId }, draw));
  });
  const refusals = columns.flatMap((column) => {
    const refusal = refusalAt(`${path}.${column}`);
    return refusal === undefined ? [] : [make("p", {}, make("b", {}, `${heading(column)}: `), refusal)];
  });
  const sign = side !== null && make("span", { title: sides[side].name }, markup(sides[side].sign));
  return make(
    "tbody",
    { class: path === chosenEntry && "chosen" },
    make("tr", {}, make("th", { scope: "row" }, sign, name), ...fields),
    refusals.length > 0 &&
      make("tr", {}, make("td", { colspan: columns.length + 1 }, make("div", { id: errorId, class: "error", role: "alert" }, ...refusals))),
  );
}

/**
 * @param {string} column
 * @returns {string}
 */
function heading(column) {
  return column.replace("skills.", "").replaceAll(/[._]/g, " ");
}

/**
 * @param {Table} table
 * @param {Scenario} scenario
 * @returns {HTMLElement}
 */
function tableCard({ title, columns, rows }, scenario) {
  const { words, length } = searches.get(title) ?? { words: "", length: PAGE };
  const found = rows.filter(({ name, path }) => `${name} ${path}`.toLowerCase().includes(words.toLowerCase()));
  const shown = found.filter(({ path }, index) => index < length || path === chosenEntry);
  /** @type {(words: string, length: number) => void} */
  const search = (wanted, most) => {
    searches.set(title, { words: wanted, length: most });
    draw();
  };
  /** @param {Event & {target: HTMLInputElement}} event */
  const oninput = ({ target }) => search(target.value, PAGE);
  const head = make("tr", {}, make("td", {}), ...columns.map((column) => make("th", { scope: "col" }, heading(column))));
  const isLong = rows.length > PAGE || words !== "";
  return make(
    "section",
    { class: "card", "aria-label": title },
    make(
      "div",
      { class: "row" },
      make("h2", {}, title),
      isLong && make("input", { type: "search", value: words, placeholder: "Find", "aria-label": `Find in ${title}`, oninput }),
    ),
    make("div", { class: "scroll" }, make("table", {}, make("thead", {}, head), ...shown.map((row) => rowGroup(row, columns, scenario)))),
    shown.length < found.length &&
      button(`Show more of ${counted(found.length, "row")}`, () => search(words, length + 3 * PAGE), { class: "link" }),
  );
}

/**
 * @param {Scenario} scenario
 * @returns {HTMLElement}
 */
function modulesCard({ modules }) {
  const coming = refusalAt(MODULES) === undefined ? entryAt(MODULES)?.slice(1, -1).split(", ") : undefined;
  const active = modules.filter(({ name, on }) => coming?.includes(name) ?? on).map(({ name }) => name);
  const boxes = modules.map(({ name }) => {
    const others = active.includes(name) ? active.filter((own) => own !== name) : [...active, name];
    const onchange = () => enter(MODULES, `[${others.join(", ")}]`, draw);
    return make("label", {}, make("input", { type: "checkbox", checked: active.includes(name), onchange }), name);
  });
  return make(
    "section",
    { class: "card modules", "aria-label": "Modules" },
    make("h2", {}, "Modules"),
    make("div", { class: "row" }, ...boxes),
    make("p", { class: "error", role: "alert" }, refusalAt(MODULES)),
  );
}

/** @returns {HTMLElement} */
function otherCard() {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const [path, value] = [...new FormData(event.target).values()].map(String);
    otherRefusal = (await send({ command: "set", path, value })).error ?? "";
    draw();
  };
  /** @type {(name: string, placeholder: string) => HTMLElement} */
  const input = (name, placeholder) =>
    make("input", { name, placeholder, "aria-label": name, required: true, spellcheck: "false", autocomplete: "off" });
  return make(
    "section",
    { class: "card other", "aria-label": "Any other value" },
    make("h2", {}, "Any other value"),
    make("form", { class: "row", onsubmit }, input("Path", "rules.round_limit"), "=", input("Value", "30"), make("button", {}, "Set")),
    make("p", { class: "error", role: "alert" }, otherRefusal),
  );
}

function draw() {
  const { scenario } = posts;
  if (!scenario) return;
  if (scenario.shown !== shownSetup) forgetEntries();
  shownSetup = scenario.shown;
  patch(byId("tables"), ...scenario.tables.map((table) => tableCard(table, scenario)), modulesCard(scenario), otherCard());
}

onNews(["scenario"], draw);
