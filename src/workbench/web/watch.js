// The view of one battle, or of two on the same dice.

/** @import {Battle, Watch} from "./types.js" */

import { button, byId, make, markup, patch } from "./dom.js";
import { onNews, posts } from "./server.js";
import { goTo } from "./views.js";
import { commandLine, counted, order, workState } from "./widgets.js";

/** @param {Watch} wanted */
async function watch(wanted) {
  if (await order({ command: "watch", watch: wanted })) goTo("battle");
}

/**
 * The way from a result to a battle behind it.
 * @param {string} what Such as "a win for Guards".
 * @param {Watch} wanted
 * @param {string} [label]
 * @returns {HTMLElement}
 */
export function watchButton(what, wanted, label = "Watch") {
  return button(label, () => watch(wanted), { class: "link", "aria-label": `Watch ${what}`, title: `Watch ${what}` });
}

/**
 * The ways to another battle, and to other rounds of a battle that is too long to show at once.
 * @param {Watch} wanted
 * @param {Battle} result
 * @returns {HTMLElement[]}
 */
function choosers(wanted, { battle, rounds, shown: [first, last] }) {
  /** @type {(label: string, value: number, min: number, max: number | null, change: (value: number) => Watch) => HTMLElement} */
  const chooser = (label, value, min, max, change) => {
    /** @param {Event & {target: HTMLInputElement}} event */
    const onchange = ({ target }) => target.reportValidity() && order({ command: "watch", watch: change(target.valueAsNumber) });
    return make("label", {}, label, make("input", { type: "number", required: true, value, min, max, onchange }));
  };
  const own = [chooser("Battle", battle, 0, null, (number) => ({ ...wanted, battle: number, round: null }))];
  if (first > 1 || last < rounds) {
    own.push(chooser("From round", first, 1, rounds, (round) => ({ ...wanted, battle, round })));
    const part = first === last ? `round ${first}` : `rounds ${first} to ${last}`;
    own.push(make("span", { class: "faint" }, `This is ${part} of ${counted(rounds, "round")}.`));
  }
  return own;
}

/**
 * The battle on show. It stays while the next is fought, so that its choosers keep the keyboard.
 * @type {Battle | undefined}
 */
let shown;

function draw() {
  const work = posts.battle;
  if (!work) return;
  const isComing = work.progress !== undefined;
  if (!isComing && work.result !== shown) {
    shown = work.result;
    byId("replay").replaceChildren(markup(shown?.html ?? ""));
  }
  byId("battle").classList.toggle("waiting", isComing);
  patch(
    byId("battle-heading"),
    make("div", { class: "row" }, ...(shown ? choosers(work.heading, shown) : []), shown?.setup && `Set-up: ${shown.setup}`),
    make("p", { class: "verdict" }, shown?.endings.join("\n")),
    shown ? commandLine(shown.command) : make("div", {}),
    workState("battle", work, () => watch(work.heading)),
  );
}

onNews(["scenario", "battle"], draw);
