// The page as a whole: its heading, its banners and its shortcuts. Each other part draws itself when it has news.

import "./map.js";
import "./odds.js";
import { undoLast } from "./changes.js";
import { byId, make, patch } from "./dom.js";
import { save } from "./keep.js";
import { follow, onNews, posts } from "./server.js";
import { commandLine, order } from "./widgets.js";

function drawHeading() {
  if (!posts.scenario) return;
  const { name, file, setups, shown, changes, faults } = posts.scenario;
  document.title = `${changes.length > 0 ? "• " : ""}${name} · hexfray`;
  /** @param {Event & {target: HTMLSelectElement}} event */
  const onchange = ({ target }) => order({ command: "show", setup: target.selectedIndex });
  const options = setups.map((setup, index) => make("option", { value: index, selected: index === shown }, setup));
  patch(
    byId("title"),
    make("h1", {}, name),
    make("code", { class: "faint", title: file }, file.split(/[\\/]/).at(-1)),
    setups.length > 0 && make("label", {}, "Set-up", make("select", { onchange }, ...options)),
  );
  const advice = "The files have faults. This page shows them as they last were without any, and cannot save until they are mended.";
  patch(byId("faults"), faults !== null && make("div", { class: "banner" }, make("b", {}, advice), make("pre", {}, faults)));
}

/** @param {boolean} isRunning */
function drawContact(isRunning) {
  for (const part of document.querySelectorAll("header, main, aside")) part.toggleAttribute("inert", !isRunning);
  const overrides = posts.scenario?.overrides ?? [];
  const advice = overrides.length > 0 ? "To go on with your unsaved changes, give these to hexfray open:" : "Run hexfray open again to go on.";
  patch(
    byId("stopped"),
    !isRunning &&
      make("div", { class: "banner" }, make("b", {}, "hexfray has stopped. "), advice, overrides.length > 0 && commandLine(overrides.join(" "))),
  );
}

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  const { target } = event;
  const isTyping = target instanceof HTMLInputElement && target.value !== target.defaultValue;
  if (event.key === "s") {
    // A value that is typed but not yet entered is saved too.
    if (isTyping) target.dispatchEvent(new Event("change"));
    save();
  } else if (event.key === "z" && !isTyping) {
    undoLast();
  } else {
    return;
  }
  event.preventDefault();
});

onNews(["scenario"], drawHeading);
follow(drawContact);
