// The unsaved changes, and those that an editor's save has set aside.

/** @import {Change} from "./types.js" */

import { button, byId, make, patch } from "./dom.js";
import { onNews, posts } from "./server.js";
import { order } from "./widgets.js";

export function undoLast() {
  const last = posts.scenario?.changes.at(-1);
  if (last) order({ command: "undo", change: last.id });
}

/**
 * @param {Change} change
 * @returns {HTMLElement}
 */
function described({ path, from, to }) {
  return make("span", { class: "name" }, make("code", {}, path), " ", from !== null && `${from} → `, make("b", {}, to));
}

function draw() {
  if (!posts.scenario) return;
  const { changes, set_aside: setAside } = posts.scenario;
  /** @type {(label: string, command: "undo" | "restore" | "dismiss", change: Change) => HTMLElement} */
  const action = (label, command, { id, path }) =>
    button(label, () => order({ command, change: id }), { class: "link", "aria-label": `${label} ${path}` });
  patch(
    byId("changes"),
    make(
      "div",
      { class: "row" },
      make("h2", {}, "Changes"),
      changes.length > 1 && button("Undo all", () => order({ command: "undo_all" }), { class: "link" }),
      changes.length === 0 && make("span", { class: "faint" }, "None. Edit a value, drag a unit or paint."),
    ),
    make("ul", { class: "unsaved" }, ...changes.map((change) => make("li", {}, described(change), action("Undo", "undo", change)))),
    ...setAside.map(({ change, reason }) =>
      make(
        "div",
        { class: "warning", role: "alert" },
        described(change),
        make("p", { class: "row" }, `Set aside: ${reason}.`, action("Use mine", "restore", change), action("Drop", "dismiss", change)),
      ),
    ),
  );
}

onNews(["scenario"], draw);
