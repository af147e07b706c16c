// Steps through the frames that replay.rs made. It sets text and attributes, and never markup.
"use strict";

const TURN_MILLISECONDS = 700;

function add(parent, name, attributes, text) {
  const child = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, value);
  if (text !== undefined) child.textContent = text;
  return parent.appendChild(child);
}

function drawUnit(layer, unit, pose, isActing) {
  const [x, y] = pose.centre;
  const group = add(layer, "g", { class: `${pose.presence}${isActing ? " acting" : ""}`, color: unit.colour });
  add(group, "title", {}, `${unit.name} ${pose.wounds}`);
  if (pose.presence !== "standing") {
    add(group, "path", { d: `M${x - 4} ${y - 4}l8 8m0-8l-8 8` });
    return;
  }
  add(group, "path", { d: pose.outline });
  add(group, "path", { class: "rim", d: pose.rim });
  add(group, "text", { x, y: y + 2 }, unit.tag);
  if (pose.health !== null) {
    add(group, "rect", { class: "lost", x: x - 8, y: y + 5, width: 16, height: 2.5 });
    add(group, "rect", { x: x - 8, y: y + 5, width: 16 * pose.health, height: 2.5 });
  }
}

function listUnit(roster, unit, pose, isActing) {
  const row = add(roster, "tr", { class: `${pose.presence}${isActing ? " acting" : ""}` });
  add(add(row, "td", {}), "b", { style: `background:${unit.colour}` }, unit.tag);
  add(row, "td", {}, unit.name);
  add(row, "td", {}, pose.presence === "standing" ? pose.wounds : pose.presence);
}

for (const replay of document.querySelectorAll(".replay")) {
  const { units, frames } = JSON.parse(replay.dataset.film);
  const part = (selector) => replay.querySelector(selector);
  const slider = part("input");
  const last = frames.length - 1;
  let timer = null;

  const show = (step) => {
    slider.value = step;
    const turn = slider.valueAsNumber;
    const frame = frames[turn];
    const poses = [];
    for (const past of frames.slice(0, turn + 1)) for (const pose of past.poses) poses[pose.unit] = pose;

    for (const list of [".units", ".log", "tbody"]) part(list).replaceChildren();
    // Objects and the fallen are drawn first, so that whoever stands on them shows.
    const height = (pose) => (units[pose.unit].is_object ? 0 : pose.presence === "standing" ? 2 : 1);
    const shown = poses.filter((pose) => ["dead", "dying", "standing"].includes(pose.presence));
    for (const pose of shown.sort((a, b) => height(a) - height(b))) {
      drawUnit(part(".units"), units[pose.unit], pose, pose.unit === frame.acting);
    }
    for (const pose of poses.filter((pose) => pose.presence !== "absent")) {
      listUnit(part("tbody"), units[pose.unit], pose, pose.unit === frame.acting);
    }
    for (const line of frame.lines) add(part(".log"), "li", {}, line);
    for (const layer of ["moves", "blows", "clouds"]) part(`.${layer}`).setAttribute("d", frame[layer]);
    part("output").textContent = turn === 0 ? "Start" : `Round ${frame.round}, turn ${turn} of ${last}`;
    if (turn === last) pause();
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    part(".play").textContent = "Play";
  };
  const play = () => {
    if (slider.valueAsNumber === last) show(0);
    timer = setInterval(() => show(slider.valueAsNumber + 1), TURN_MILLISECONDS);
    part(".play").textContent = "Pause";
  };
  const move = (by) => () => {
    pause();
    show(slider.valueAsNumber + by);
  };

  part(".back").addEventListener("click", move(-1));
  part(".next").addEventListener("click", move(1));
  part(".play").addEventListener("click", () => (timer === null ? play() : pause()));
  slider.addEventListener("input", move(0));
  show(0);
}
