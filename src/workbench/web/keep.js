// Saving, and the report to share.

import { button, byId, make, patch } from "./dom.js";
import { onNews, posts, send } from "./server.js";
import { counted, order, tell } from "./widgets.js";

/** A report is downloaded only by the page that asked for it, and not again after a reload. */
let awaitsReport = false;

export async function save() {
  const { error, saved = [] } = await send({ command: "save" });
  tell(error ?? (saved.length > 0 ? `Saved ${saved.join(", ")}.` : "There was nothing to save."), error !== undefined);
}

async function askForReport() {
  awaitsReport = await order({ command: "report" });
  deliverReport();
}

function deliverReport() {
  const { result, error } = posts.report ?? {};
  if (!awaitsReport || (result === undefined && error === undefined)) return;
  awaitsReport = false;
  if (result === undefined) return tell(error ?? "", true);
  const href = URL.createObjectURL(new Blob([result.html], { type: "text/html" }));
  make("a", { href, download: result.name }).click();
  tell(`The report is in your downloads, as ${result.name}.`);
}

function draw() {
  const changes = posts.scenario?.changes.length ?? 0;
  const progress = posts.report?.progress;
  patch(
    byId("keep"),
    progress === undefined
      ? button("Report", askForReport, { title: "Download one page to share" })
      : button(`Stop the report (${Math.round(100 * progress)}%)`, () => order({ command: "stop", topic: "report" })),
    button(changes === 0 ? "Saved" : `Save ${counted(changes, "change")}`, save, { class: "primary", disabled: changes === 0, title: "Ctrl+S" }),
  );
}

onNews(["scenario", "report"], draw);
onNews(["report"], deliverReport);
