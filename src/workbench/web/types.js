// What the program posts, and the commands that it takes. Only the type checker reads this file.
// `Html` is markup from the report's own renderer, which has escaped all of a user's text.

/** @typedef {string} Html */
/** @typedef {[column: number, row: number]} Hex */
/** @typedef {[value: string, interval: string]} Figures */

// view.rs and tables.rs

/** @typedef {{value: string, was?: string}} Cell */
/** @typedef {{name: string, path: string, side: number | null, fixed: string | null, cells: Cell[]}} Row */
/** @typedef {{title: string, columns: string[], rows: Row[]}} Table */
/** @typedef {{name: string, glyph: string, sign: Html, words: string}} Terrain */
/** @typedef {{id: number, name: string, side: number | null, hexes: Hex[], entry: string | null}} Piece */
/** @typedef {{html: Html, rows: string[], terrains: Terrain[], units: Piece[], unpaintable: string | null}} MapView */
/** @typedef {{id: number, path: string, from: string | null, to: string}} Change */
/**
 * @typedef {object} Scenario
 * @property {number} draft
 * @property {string} name
 * @property {string} file
 * @property {string[]} setups
 * @property {number} shown
 * @property {boolean} has_league
 * @property {boolean} expects_of_league
 * @property {{name: string, sign: Html}[]} sides
 * @property {MapView} map
 * @property {Table[]} tables
 * @property {Record<string, string[] | undefined>} choices
 * @property {{name: string, on: boolean}[]} modules
 * @property {Change[]} changes
 * @property {{change: Change, reason: string}[]} set_aside
 * @property {string[]} overrides
 * @property {string | null} faults
 */

// measure.rs

/** @typedef {{figures: Figures, sign: number, battle: number | null}} Difference */
/** @typedef {{side: string | null, rate: Figures, whisker: Html, battle: number | null, difference: Difference | null}} Ending */
/** @typedef {{axis: Html, rows: Ending[]}} Endings */
/** @typedef {{name: string, status: "pass" | "undecided" | "fail", expected: string, found: string, battle: number | null}} Expectation */
/**
 * @typedef {object} Odds
 * @property {number} draft
 * @property {"running" | "paused" | "done"} state
 * @property {number} battles
 * @property {number} planned
 * @property {Endings} all
 * @property {Endings[]} setups
 * @property {string} rounds
 * @property {Expectation[]} expectations
 * @property {{kind: string, battle: number, note: string}[]} notable
 * @property {string[]} warnings
 * @property {string} command
 */

// bulletin.rs, ask.rs and watch.rs

/**
 * Work that is under way, done or refused.
 * @template Heading, Result
 * @typedef {{draft: number, heading: Heading, progress?: number, result?: Result, error?: string}} Work
 */
/** @typedef {{kind: string, path?: string, values?: string}} Question */
/** @typedef {{question: Question, side: string, battles: number | null}} Ask */
/** @typedef {{battle?: number | null, with?: string[], beside?: "saved" | "draft" | null, round?: number | null}} Watch */
/** @typedef {{label: string, watch: Watch, set: [path: string, value: string] | null}} Lead */
/** @typedef {{battle: number, setup: string | null, endings: string[], rounds: number, shown: [number, number], html: Html, command: string}} Battle */
/**
 * @typedef {object} Posts
 * @property {Scenario} [scenario]
 * @property {Odds} [odds]
 * @property {Work<{ask: Ask, command: string}, {html: Html, leads: Lead[]}> | null} [answer]
 * @property {Work<Watch, Battle> | null} [battle]
 * @property {Work<object, {name: string, html: Html}> | null} [report]
 */

// command.rs

/**
 * @typedef {{command: "set", path: string, value: string}
 *   | {command: "paint", glyph: string, hexes: Hex[]}
 *   | {command: "undo" | "restore" | "dismiss", change: number}
 *   | {command: "undo_all" | "save" | "fight_on" | "report"}
 *   | {command: "show", setup: number}
 *   | {command: "ask", ask: Ask}
 *   | {command: "watch", watch: Watch}
 *   | {command: "stop", topic: "answer" | "battle" | "report"}} Command
 */
/** @typedef {{error?: string, posted?: number, saved?: string[]}} Reply */

export {};
