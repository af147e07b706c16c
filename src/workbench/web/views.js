// The wide part of the screen shows one of three views.

import { button, byId, patch } from "./dom.js";
import { onNews, posts } from "./server.js";

/** @typedef {"scenario" | "answer" | "battle"} View */

/** @type {[View, string][]} */
const VIEWS = [["scenario", "Scenario"], ["answer", "Answer"], ["battle", "Battle"]];

/** @type {View} */
let shown = "scenario";

/**
 * Shows a view, and takes the keyboard there.
 * @param {View} view
 */
export function goTo(view) {
  shown = view;
  draw();
  byId(view).focus();
}

function draw() {
  if (!posts[shown]) shown = "scenario";
  for (const [view] of VIEWS) byId(view).hidden = view !== shown;
  const tabs = VIEWS.map(([view, label]) =>
    button(label, () => goTo(view), { "aria-pressed": String(view === shown), disabled: !posts[view] }),
  );
  patch(byId("views"), ...tabs);
}

onNews(["scenario", "answer", "battle"], draw);
