/**
 * @param {Element} row
 * @param {Film} film
 * @param {Pose} pose
 */
function fillRow(row, film, pose) {
  const { name, side } = film.units[pose.unit];
  const { icon } = film.shapes[pose.shape];
  row.replaceChildren();
  row.className = pose.presence;
  if (icon) drawIcon(add(addPicture(row), "g", { class: "piece object" }), icon, pose.tag);
  else add(row, "b", { style: `background:${film.sides[side ?? 0].colour}` }, pose.tag);

  const about = add(row, "span", { class: "about" });
  add(about, "span", { class: "name" }, name);
  if (pose.presence === "standing" || pose.presence === "dying") add(about, "span", { class: "where" }, `at ${pose.hex}`);
  for (const status of pose.statuses ?? []) add(about, "span", { class: "chip effect" }, status);
  for (const note of pose.notes ?? []) add(about, "span", { class: "chip" }, note);

  const health = add(row, "span", { class: "health" });
  if (pose.presence !== "standing") {
    health.textContent = pose.presence === "dead" && side === null ? "destroyed" : pose.presence;
  } else if (pose.boxes === undefined) {
    health.textContent = pose.wounds;
  } else {
    const track = add(health, "span", { class: "track", role: "img", "aria-label": pose.wounds, title: pose.wounds });
    for (const [boxes, marked, virtual] of pose.boxes) {
      const group = add(track, "span");
      for (let box = 0; box < boxes; box++) {
        add(group, "i", { class: box < marked - virtual ? "marked" : box < marked ? "virtual" : "" });
      }
    }
  }
}

/**
 * Adds an SVG of a hex's size. Its namespace is the map's, so that a page holds no web address.
 * @param {Element} row
 * @returns {Element}
 */
function addPicture(row) {
  const { namespaceURI } = part(row.closest(".replay") ?? row, ".map", Element);
  const picture = row.appendChild(document.createElementNS(namespaceURI, "svg"));
  picture.setAttribute("viewBox", "-13 -13 26 26");
  return picture;
}

/** A list of a film's units by side, and then of its objects. */
class Roster {
  /** @type {Pose[]} */
  #poses = [];
  /** @type {Element[]} */
  #rows = [];
  /** @type {{members: number[], count: Element}[]} */
  #sides = [];
  #film;
  #holder;

  /**
   * @param {Element} holder
   * @param {Film} film
   */
  constructor(holder, film) {
    this.#film = film;
    this.#holder = holder;
    for (const side of [...film.sides.keys(), null]) {
      const members = [...film.units.keys()].filter((unit) => film.units[unit].side === side);
      if (members.length === 0) continue;
      const group = add(holder, "div", { class: "side" });
      const heading = add(group, "h4");
      add(heading, "span", { class: "name" }, side === null ? "Objects" : film.sides[side].name);
      if (side !== null) {
        const { colour, objective } = film.sides[side];
        heading.setAttribute("style", `border-color:${colour}`);
        this.#sides.push({ members, count: add(heading, "span", { class: "count" }) });
        if (objective !== null) add(group, "p", { class: "objective" }, `Wins when ${objective}.`);
      }
      const list = add(group, "ul");
      for (const unit of members) this.#rows[unit] = add(list, "li", { "data-unit": unit });
    }
  }

  /**
   * @param {Pose[]} poses
   * @param {number | null} acting
   */
  show(poses, acting) {
    this.#rows.forEach((row, unit) => {
      if (poses[unit] !== this.#poses[unit]) fillRow(row, this.#film, poses[unit]);
      row.classList.toggle("acting", unit === acting);
    });
    this.#poses = poses;
    for (const { members, count } of this.#sides) {
      count.textContent = `${members.filter((unit) => poses[unit].presence === "standing").length} standing`;
    }
    if (acting !== null) {
      // Only the list scrolls, and never the page.
      const [row, list] = [this.#rows[acting], this.#holder].map((box) => box.getBoundingClientRect());
      this.#holder.scrollTop += Math.min(0, row.top - list.top) + Math.max(0, row.bottom - list.bottom);
    }
  }
}

