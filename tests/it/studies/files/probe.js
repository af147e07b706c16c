// Works a report's first battle as a reader would, and leaves what it saw in the page as JSON.
const find = (selector) => document.querySelector(selector);
const look = () => ({
  position: find(".replay output").textContent,
  log: [...find(".log").children].map((line) => line.textContent),
  roster: find(".roster").textContent,
  board: find(".units").innerHTML,
});
const seen = {
  errors,
  verdict: find("#verdict").textContent,
  command: find("#command").textContent,
  overflows: document.documentElement.scrollWidth > innerWidth,
  steps: [look()],
};
const range = find(".replay input");
for (let step = 0; step < Number(range.max); step++) {
  find(".next").click();
  seen.steps.push(look());
}
find(".back").click();
seen.back = look();
range.value = 1;
range.dispatchEvent(new Event("input"));
seen.slid = look();

find(".play").click();
const waiting = setInterval(() => {
  if (find(".play").textContent !== "Play") return;
  clearInterval(waiting);
  Object.assign(seen, { played: look(), images: document.images.length });
  const note = Object.assign(document.createElement("script"), { id: "seen", type: "application/json" });
  note.textContent = JSON.stringify(seen).replaceAll("<", "\\u003c");
  document.body.append(note);
}, 1000);
