// The types of film.rs, pose.rs and trace.rs, and helpers. The scripts set text and attributes, and never markup.

/** @typedef {[number, number]} Point */
/** @typedef {{name: string, colour: string, mark: string, objective: string | null}} Side */
/** @typedef {{name: string, side: number | null}} Unit */
/** @typedef {{outline: string, rim: string, middle: Point, icon: [string, string, string] | null}} Shape */
/** @typedef {{kind: string, d: string, title?: string}} Trace */
/**
 * @typedef {object} Pose
 * @property {number} unit
 * @property {"absent" | "standing" | "dying" | "dead" | "fled" | "gone"} presence
 * @property {string} tag
 * @property {string} hex
 * @property {Point} at
 * @property {number} shape
 * @property {number} [facing]
 * @property {number} [health]
 * @property {string} wounds
 * @property {[number, number, number][]} [boxes]
 * @property {string[]} [statuses]
 * @property {string[]} [notes]
 * @property {boolean} [unaware]
 * @property {boolean} [hidden]
 */
/**
 * @typedef {object} Frame
 * @property {number} round
 * @property {number | null} acting
 * @property {string[]} lines
 * @property {Trace[]} traces
 * @property {Trace[]} [lasting]
 * @property {Pose[]} poses
 */
/** @typedef {{sides: Side[], units: Unit[], shapes: Shape[], frames: Frame[]}} Film */

/**
 * Adds a last child, in its parent's namespace.
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} [attributes]
 * @param {string} [text]
 * @returns {Element}
 */
function add(parent, name, attributes = {}, text) {
  const child = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, String(value));
  if (text !== undefined) child.textContent = text;
  return parent.appendChild(child);
}

/**
 * A part that player.rs always writes.
 * @template {Element} T
 * @param {Element} whole
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function part(whole, selector, type) {
  const found = whole.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`${whole.localName} has no ${selector}`);
  return found;
}

