// Small things that several parts of the page show.

/** @import {Command, Work} from "./types.js" */

import { button, byId, make } from "./dom.js";
import { posts, send } from "./server.js";

/**
 * Such as "1,200 battles".
 * @param {number} number
 * @param {string} noun
 * @returns {string}
 */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Says something at the top of the page, until the next command.
 * @param {string} text
 * @param {boolean} [isError]
 */
export function tell(text, isError = false) {
  byId("notice").textContent = text;
  byId("notice").classList.toggle("error", isError);
}

/**
 * Sends a command that has no field of its own, and so is refused at the top of the page.
 * @param {Command} command
 * @returns {Promise<boolean>} Whether it was carried out.
 */
export async function order(command) {
  const { error } = await send(command);
  tell(error ?? "", error !== undefined);
  return error === undefined;
}

/**
 * A command to paste into a terminal.
 * @param {string} command
 * @returns {HTMLElement}
 */
export function commandLine(command) {
  const copy = () => navigator.clipboard.writeText(command).then(() => tell("Copied."), () => tell("The browser would not copy it.", true));
  return make("div", { class: "command" }, make("code", {}, command), button("Copy", copy, { class: "link", "aria-label": "Copy the command" }));
}

/**
 * How far some work has come, or why it failed, or that its result is out of date.
 * @param {"answer" | "battle"} topic
 * @param {Work<unknown, unknown>} work
 * @param {() => unknown} again
 * @returns {HTMLElement}
 */
export function workState(topic, { draft, progress, error }, again) {
  if (error !== undefined) return make("p", { class: "error", role: "alert" }, error);
  if (progress !== undefined) {
    const bar = make("progress", { value: progress > 0 && progress, "aria-label": "Progress" });
    return make("p", { class: "row" }, bar, button("Stop", () => order({ command: "stop", topic })));
  }
  if (draft === posts.scenario?.draft) return make("p", { hidden: true });
  return make("p", { class: "warning row" }, "This is from before the latest change or save.", button("Run it again", again));
}
