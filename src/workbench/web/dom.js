// Making elements, and bringing the page up to date without disturbing the keyboard or the mouse.

/** @import {Html} from "./types.js" */
/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onkeydown", "onsubmit"]);

/**
 * An element. A string is always text. An attribute that is false or missing is left out, and a function handles an event.
 * @param {string} name
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function make(name, attributes, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [key]: value });
    else if (value === true) element.setAttribute(key, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(key, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 * @returns {HTMLElement}
 */
export function button(label, onclick, attributes = {}) {
  return make("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * The only way by which markup enters the page.
 * @param {Html} html
 * @returns {DocumentFragment}
 */
export function markup(html) {
  const template = document.createElement("template");
  // eslint-disable-next-line no-restricted-properties -- The renderer has escaped the user's text.
  template.innerHTML = html;
  return template.content;
}

/**
 * An element of index.html.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (element === null) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Gives `parent` these children, but keeps each element that it can. News comes several times a second, and a new
 * element would lose the focus, a half-typed value or a click.
 * @param {Node} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children).flatMap((node) => (node instanceof DocumentFragment ? [...node.childNodes] : [node]));
  const present = [...parent.childNodes];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (old === undefined) parent.appendChild(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) patchElement(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  for (const old of present.slice(wanted.length)) old.remove();
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function patchElement(old, wanted) {
  const isNewValue = ["value", "data-path"].some((name) => old.getAttribute(name) !== wanted.getAttribute(name));
  const chosen = wanted instanceof HTMLSelectElement ? wanted.value : "";
  // Whether details are open is the user's choice.
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old instanceof HTMLElement && wanted instanceof HTMLElement) {
    for (const handler of HANDLERS) Object.assign(old, { [handler]: wanted[handler] });
  }
  patch(old, ...wanted.childNodes);
  if (old instanceof HTMLSelectElement && old.value !== chosen) old.value = chosen;
  if (old instanceof HTMLInputElement) {
    old.checked = old.defaultChecked;
    if (isNewValue) old.value = old.defaultValue;
  }
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodes(children) {
  return children.flatMap((child) => (child instanceof Node ? [child] : child ? [new Text(child)] : []));
}
