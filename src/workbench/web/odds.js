// The win rates as they narrow, and the file's expectations.

/** @import {Difference, Endings, Expectation, Odds, Scenario} from "./types.js" */

import { button, byId, make, markup, patch } from "./dom.js";
import { onNews, posts } from "./server.js";
import { watchButton } from "./watch.js";
import { commandLine, counted, order } from "./widgets.js";

const MARKS = { pass: "✓", undecided: "?", fail: "✗" };

/**
 * A difference is put into words only once the battles have stopped. Judged at every look, noise would often pass.
 * @param {Difference} difference
 * @param {string} name
 * @param {Odds} odds
 * @returns {HTMLElement}
 */
function difference({ figures: [value, interval], sign, battle }, name, { state }) {
  const words = state === "running" ? "so far" : ["▼ lower", "no clear change", "▲ higher"][sign + 1];
  return make(
    "p",
    { class: "difference" },
    make("b", {}, `${value} points`),
    make("span", { class: "faint" }, interval),
    make("span", { class: "judgement" }, words),
    battle !== null && watchButton(`a battle that the changes turn for ${name}`, { battle, beside: "saved" }, "Why?"),
  );
}

/**
 * @param {Endings} endings
 * @param {Odds} odds
 * @param {Scenario} scenario
 * @returns {HTMLElement}
 */
function rates({ axis, rows }, odds, { sides }) {
  const items = rows.map(({ side, rate: [value, interval], whisker, battle, difference: change }) => {
    const name = side ?? "No winner";
    const heading = make(
      "p",
      {},
      markup(sides.find((own) => own.name === side)?.sign ?? ""),
      make("span", { class: "name" }, name),
      make("b", { class: "rate" }, value),
      make("span", { class: "faint" }, interval),
      battle !== null && watchButton(side === null ? "a battle without a winner" : `a win for ${side}`, { battle }),
    );
    return make("li", {}, heading, make("div", { class: "plot" }, markup(whisker)), change && difference(change, name, odds));
  });
  return make("div", { class: "rates" }, make("div", { class: "plot" }, markup(axis)), make("ul", {}, ...items));
}

/**
 * @param {Expectation} expectation
 * @param {Odds} odds
 * @returns {HTMLElement}
 */
function expectation({ name, status, expected, found, battle }, { state }) {
  return make(
    "li",
    {},
    make("b", { class: `status ${status}` }, `${MARKS[status]} ${status}${state === "running" ? " so far" : ""}`),
    make("span", { class: "name" }, name, make("span", { class: "faint" }, `${found}; expected ${expected}`)),
    battle !== null && watchButton(`a battle behind ${name}`, { battle }),
  );
}

function draw() {
  const { odds, scenario } = posts;
  if (!scenario) return;
  const isCurrent = odds?.draft === scenario.draft;
  const state = isCurrent ? odds.state : "waiting";
  byId("odds").dataset.state = state;
  if (!odds) return patch(byId("odds"), make("div", { class: "row" }, make("h2", {}, "Win rates"), "Fighting the first battles…"));

  const planned = counted(odds.planned, "battle");
  const fought = odds.state === "done" ? planned : `${odds.battles.toLocaleString("en")} of ${planned}`;
  const setup = odds.setups.length > 1 && odds.setups[scenario.shown];
  const notable = odds.notable.map(({ kind, battle, note }) => watchButton(`the ${kind} battle: ${note}`, { battle }, kind));
  patch(
    byId("odds"),
    make(
      "div",
      { class: "row" },
      make("h2", {}, setup ? "Win rates, all set-ups" : "Win rates"),
      make("span", { class: "faint fought" }, isCurrent ? fought : "Before the last change…"),
      state === "paused" && button("Fight on", () => order({ command: "fight_on" })),
    ),
    make("progress", { value: odds.battles, max: odds.planned, "aria-label": "Battles fought" }),
    rates(odds.all, odds, scenario),
    make("div", {}, ...(setup ? [make("h3", {}, `On ${scenario.setups[scenario.shown]}`), rates(setup, odds, scenario)] : [])),
    make("div", {}, ...odds.warnings.map((warning) => make("p", { class: "warning" }, warning))),
    make(
      "div",
      { hidden: odds.expectations.length === 0 },
      make("h3", {}, "Expectations"),
      make("ul", { class: "expectations" }, ...odds.expectations.map((own) => expectation(own, odds))),
    ),
    make("p", { class: "row notable" }, make("span", { class: "faint" }, `Rounds: ${odds.rounds}`), ...notable),
    make(
      "details",
      {},
      make("summary", {}, "Intervals are 95%. In a terminal"),
      commandLine(odds.command),
    ),
  );
}

onNews(["scenario", "odds"], draw);
