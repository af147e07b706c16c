// The form of questions, and the view of an answer.

/** @import {Ask, Lead} from "./types.js" */

import { button, byId, make, markup, patch } from "./dom.js";
import { onNews, posts } from "./server.js";
import { goTo } from "./views.js";
import { watchButton } from "./watch.js";
import { commandLine, order, workState } from "./widgets.js";

/** @type {Record<string, string>} */
const TITLES = {
  curve: "The curve of",
  even: "The even value of",
  weights: "Which stats matter",
  audit: "The audit",
  league: "The league",
  test: "The expectations",
};

const form = /** @type {HTMLFormElement & Record<"path" | "values" | "side" | "battles" | "league" | "test", HTMLInputElement>} */ (byId("ask"));

/**
 * Makes a field the subject of the next question.
 * @param {string} path
 * @param {string} values Empty for a number, whose range the program chooses.
 * @param {boolean} takesKeyboard
 */
export function askAbout(path, values, takesKeyboard) {
  if (form.path.value !== path) [form.path.value, form.values.value] = [path, values];
  if (takesKeyboard) form.values.focus();
}

/** @param {Ask} wanted */
async function ask(wanted) {
  if (await order({ command: "ask", ask: wanted })) goTo("answer");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!form.battles.reportValidity()) return;
  const kind = event.submitter?.getAttribute("value") ?? "curve";
  const subject = kind === "curve" || kind === "even" ? { path: form.path.value, values: form.values.value } : {};
  ask({ question: { kind, ...subject }, side: form.side.value, battles: form.battles.valueAsNumber || null });
});

/**
 * @param {Lead} lead
 * @returns {HTMLElement}
 */
function leadItem({ label, watch, set }) {
  const use = set && button("Use", () => order({ command: "set", path: set[0], value: set[1] }), { class: "link", "aria-label": `Use ${label}` });
  return make("li", {}, make("code", {}, label), watchButton(`a battle with ${label}`, watch), use);
}

/** @type {unknown} */
let shown;

function draw() {
  const { answer, scenario } = posts;
  if (!scenario) return;
  const side = form.side.value;
  patch(form.side, ...scenario.sides.map(({ name }) => make("option", { value: name }, name)));
  if (scenario.sides.some(({ name }) => name === side)) form.side.value = side;
  [form.league.hidden, form.test.hidden] = [!scenario.has_league, !scenario.expects_of_league];
  if (!answer) return;

  const { heading, result } = answer;
  const { kind, path } = heading.ask.question;
  patch(
    byId("answer-heading"),
    make("h2", {}, TITLES[kind], " ", path && make("code", {}, path)),
    commandLine(heading.command),
    workState("answer", answer, () => ask(heading.ask)),
  );
  if (result === shown) return;
  shown = result;
  const findings = markup(result?.html ?? "");
  if (result?.leads.length) {
    findings.querySelector(".note")?.after(make("ul", { class: "leads", "aria-label": "Battles behind it" }, ...result.leads.map(leadItem)));
  }
  byId("findings").replaceChildren(findings);
}

onNews(["scenario", "answer"], draw);
