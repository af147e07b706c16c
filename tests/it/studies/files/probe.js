// Works a report's replay as a reader would, and leaves what it saw in the page as JSON. It reads what is drawn, and
// never the data that it is drawn from.
{
  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
  /** @type {(selector: string, within?: ParentNode) => string[]} */
  const texts = (selector, within) => all(selector, within).map((found) => found.textContent ?? "");
  /** @type {(selector: string) => void} */
  const click = (selector) => all(selector)[0].click();

  /**
   * The hexes that a path of hexes covers, as `[column, row]`.
   * @type {(path: Element | undefined, piece?: Element) => number[][]}
   */
  const hexes = (path, piece) => {
    const [left, top] = piece?.getAttribute("transform")?.match(/-?\d+/g)?.map(Number) ?? [0, 0];
    return [...(path?.getAttribute("d") ?? "").matchAll(/M(-?\d+) (-?\d+)/g)].map(([, x, y]) => {
      const row = (top + Number(y)) / 22;
      return [(left + Number(x) - 13 * (row % 2)) / 26, row];
    });
  };

  /** @type {(stage: Element, index: number) => object} */
  const lookAt = (stage, index) => ({
    log: texts(".log li", stage),
    waiting: all(".log.waiting", stage).length > 0,
    pieces: Object.fromEntries(
      all(".units .piece", stage).map((piece) => [
        piece.dataset.unit,
        {
          classes: [...piece.classList].sort(),
          hexes: hexes(all(".body", piece)[0], piece),
          icon: all(".icon", piece).map((path) => path.getAttribute("d")).join(),
          asleep: all(".asleep", piece).length > 0,
        },
      ]),
    ),
    rows: Object.fromEntries(
      all("li:not(.absent)", all(".roster")[index]).map((row) => [
        row.dataset.unit,
        {
          side: texts("h4 .name", row.closest(".side") ?? row)[0],
          name: texts(".name", row)[0],
          chips: texts(".chip", row),
          health: texts(".health", row)[0],
          boxes: all(".track span", row).map((group) => [all("i", group).length, all(".marked, .virtual", group).length]),
        },
      ]),
    ),
    areas: Object.fromEntries(
      ["blast", "cloud", "marked", "struck"].map((kind) => [kind, all(`.trace.${kind}`, stage).map((path) => hexes(path))]),
    ),
    lines: all(".lines .trace", stage).map((path) => path.classList[1]),
  });
  const look = () => ({ position: texts(".replay output")[0], stages: all(".stage").map(lookAt) });

  /** The text of whatever reaches past the side of its section. */
  const cutOff = () =>
    all("td, th, dd, button, .curves text, .map, .roster li, .key li")
      .filter((found) => {
        const [own, section] = [found, found.closest("section") ?? found].map((box) => box.getBoundingClientRect());
        const spills = found.localName === "td" && found.scrollWidth > Math.ceil(own.width) + 1;
        return own.width > 0 && (spills || own.right > section.right || own.left < section.left);
      })
      .map((found) => found.textContent);

  const range = /** @type {HTMLInputElement} */ (all(".replay input")[0]);
  const steps = [look()];
  for (let step = 0; step < Number(range.max); step++) {
    click(".next");
    steps.push(look());
  }
  click(".back");
  const back = look();
  if (all(".part").length > 0) click(".part");
  const parting = range.valueAsNumber;
  range.value = "1";
  range.dispatchEvent(new Event("input"));
  const slid = look();

  range.value = String(Math.max(0, Number(range.max) - 3));
  click(".play");
  const waiting = setInterval(() => {
    if (texts(".play")[0] !== "Play") return;
    clearInterval(waiting);
    const seen = {
      errors: Reflect.get(window, "errors"),
      width: innerWidth,
      verdict: texts("#verdict")[0],
      command: texts("#command")[0],
      overflows: document.documentElement.scrollWidth > innerWidth,
      cut_off: cutOff(),
      images: document.images.length,
      played: look(),
      steps,
      back,
      parting,
      slid,
    };
    parent.postMessage(JSON.stringify(seen), "*");
  }, 1000);
}
