/**
 * Draws an object's picture about the origin.
 * @param {Element} group
 * @param {[string, string, string]} icon
 * @param {string} tag
 */
function drawIcon(group, [fill, body, lines], tag) {
  add(group, "path", { class: "icon", fill, d: body });
  if (lines === "") add(group, "text", { class: "tag", y: 3.5 }, tag);
  else add(group, "path", { class: "icon", fill: "none", d: lines });
}

/**
 * @param {Element} layer
 * @param {Film} film
 * @param {Pose} pose
 * @returns {Element}
 */
function drawPiece(layer, film, pose) {
  const { name, side } = film.units[pose.unit];
  const { outline, rim, middle, icon } = film.shapes[pose.shape];
  const piece = add(layer, "g", {
    class: `piece ${pose.presence}${icon ? " object" : ""}${pose.hidden ? " unseen" : ""}`,
    color: side === null ? "#6b5d45" : film.sides[side].colour,
    transform: `translate(${pose.at})`,
    "data-unit": pose.unit,
  });
  const isStanding = pose.presence === "standing";
  const states = isStanding ? [pose.wounds, ...(pose.statuses ?? []), ...(pose.notes ?? [])] : [pose.presence];
  add(piece, "title", {}, [`${name} at ${pose.hex}`, ...states].filter(Boolean).join("\n"));
  if (isStanding) {
    add(piece, "path", { class: "body", d: outline });
    add(piece, "path", { class: "rim", d: rim });
  }
  const face = add(piece, "g", { transform: `translate(${middle})` });
  if (!isStanding) {
    add(face, "path", { class: "cross", d: "M-5-5l10 10m0-10l-10 10" });
    return piece;
  }
  if (icon) drawIcon(face, icon, pose.tag);
  else add(face, "text", { class: "tag", y: 2 }, pose.tag);
  if (side !== null) add(face, "path", { class: "mark", d: film.sides[side].mark, transform: "translate(0 -9.6)" });
  if (pose.health !== undefined && (!icon || pose.health < 100)) {
    add(face, "rect", { class: "lost", x: -8, y: 5, width: 16, height: 2.5 });
    add(face, "rect", { class: "left", x: -8, y: 5, width: 0.16 * pose.health, height: 2.5 });
  }
  if (pose.facing !== undefined) {
    add(face, "path", { class: "facing", d: "M9-3l3.5 3l-3.5 3z", transform: `rotate(${60 * pose.facing})` });
  }
  if (pose.statuses) add(face, "circle", { class: "status", cx: -8, cy: -8, r: 3 });
  if (pose.unaware) add(face, "text", { class: "asleep", x: 9, y: -6 }, "z");
  return piece;
}

/** A map that shows one frame of the film in its `data-film`. */
class Board extends HTMLElement {
  /** @type {Film} */
  film = { sides: [], units: [], shapes: [], frames: [] };
  /**
   * By unit, as they are now drawn.
   * @type {Pose[]}
   */
  poses = [];
  /** @type {(Element | undefined)[]} */
  #pieces = [];
  /**
   * The view of the whole map.
   * @type {number[]}
   */
  #whole = [];

  connectedCallback() {
    if (this.film.frames.length > 0) return;
    this.film = JSON.parse(this.dataset.film ?? "");
    this.#whole = (this.#map.getAttribute("viewBox") ?? "").split(" ").map(Number);
    this.show(0);
  }

  get #map() {
    return part(this, ".map", SVGSVGElement);
  }

  /** The pixels to a unit of the map when all of it shows. Tags are easy to read at 1. */
  get scale() {
    const { width, height } = this.#map.getBoundingClientRect();
    return Math.min(width / this.#whole[2], height / this.#whole[3]);
  }

  /**
   * Only the units that differ from the last frame shown are drawn again.
   * @param {number} index
   */
  show(index) {
    const { frames, units } = this.film;
    /** @type {Pose[]} */
    const poses = [];
    /** @type {Trace[]} */
    let lasting = [];
    for (const past of frames.slice(0, index + 1)) {
      for (const pose of past.poses) poses[pose.unit] = pose;
      lasting = past.lasting ?? lasting;
    }
    const [objects, fallen, standing] = part(this, ".units", Element).children;
    poses.forEach((pose, unit) => {
      if (pose !== this.poses[unit]) {
        this.#pieces[unit]?.remove();
        const layer = units[unit].side === null ? objects : pose.presence === "standing" ? standing : fallen;
        const isOnMap = ["standing", "dying", "dead"].includes(pose.presence);
        this.#pieces[unit] = isOnMap ? drawPiece(layer, this.film, pose) : undefined;
      }
      const piece = this.#pieces[unit];
      // Drawn last, so that its neighbours do not cover its rim.
      if (piece?.classList.toggle("acting", unit === frames[index].acting)) piece.parentNode?.append(piece);
    });
    this.poses = poses;

    const [areas, lines] = [part(this, ".areas", Element), part(this, ".lines", Element)];
    areas.replaceChildren();
    lines.replaceChildren();
    for (const { kind, d, title } of [...lasting, ...frames[index].traces]) {
      const isArea = kind.startsWith("area");
      if (!isArea) add(lines, "path", { class: "halo", d });
      const trace = add(isArea ? areas : lines, "path", { class: `trace ${kind}`, d });
      if (title !== undefined) add(trace, "title", {}, title);
    }
  }

  /**
   * Shows the part of the map round a point, large enough to read; or without one, the whole.
   * @param {Point} [point]
   */
  focusOn(point) {
    const [left, top, width, height] = this.#whole;
    let view = this.#whole;
    if (point) {
      const box = this.#map.getBoundingClientRect();
      const [across, down] = [Math.min(width, box.width / 1.1), Math.min(height, box.height / 1.1)];
      const x = Math.max(left, Math.min(point[0] - across / 2, left + width - across));
      view = [x, Math.max(top, Math.min(point[1] - down / 2, top + height - down)), across, down];
    }
    this.#map.style.aspectRatio = `${width} / ${height}`;
    this.#map.setAttribute("viewBox", view.join(" "));
  }
}

customElements.define("hexfray-board", Board);

