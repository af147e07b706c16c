const TURN_MILLISECONDS = 700;
/** Below this scale a map's tags are hard to read, and zooming is offered. */
const LEGIBLE_SCALE = 0.75;

/** Steps one board, or several together, each with its log and its roster. */
class Replay extends HTMLElement {
  /** @type {{board: Board, log: Element, roster: Roster}[]} */
  #stages = [];
  /**
   * For each step, the frame of each board.
   * @type {number[][]}
   */
  #steps = [];
  /** @type {number | undefined} */
  #timer;
  #isZoomed = false;

  connectedCallback() {
    if (this.#stages.length > 0) return;
    // In a part that is put in later, this element wakes before those inside it.
    customElements.upgrade(this);
    const rosters = this.querySelectorAll(".roster");
    this.#stages = [...this.querySelectorAll(".stage")].map((stage, index) => {
      const board = part(stage, "hexfray-board", Board);
      board.connectedCallback();
      return { board, log: part(stage, ".log", Element), roster: new Roster(rosters[index], board.film) };
    });
    const { steps, parting } = this.dataset;
    this.#steps = steps ? JSON.parse(steps) : this.#stages[0].board.film.frames.map((_, frame) => [frame]);

    const zoom = part(this, ".zoom", HTMLButtonElement);
    /** @type {Record<string, () => void>} */
    const actions = {
      ".back": () => this.jumpTo(this.step - 1),
      ".next": () => this.jumpTo(this.step + 1),
      ".part": () => this.jumpTo(Number(parting)),
      ".play": () => (this.#timer === undefined ? this.#play() : this.#pause()),
      ".zoom": () => {
        this.#isZoomed = !this.#isZoomed;
        zoom.ariaPressed = String(this.#isZoomed);
        this.#show(this.step);
      },
    };
    for (const [button, act] of Object.entries(actions)) this.querySelector(button)?.addEventListener("click", act);
    this.#slider.addEventListener("input", () => this.jumpTo(this.step));
    const offerZoom = () => {
      zoom.hidden = !this.#isZoomed && this.#stages.every(({ board }) => board.scale >= LEGIBLE_SCALE);
    };
    new ResizeObserver(() => requestAnimationFrame(offerZoom)).observe(this);
    this.#show(0);
    offerZoom();
  }

  disconnectedCallback() {
    this.#pause();
  }

  get #slider() {
    return part(this, "input", HTMLInputElement);
  }

  /** The step that is shown, from 0 for the start. */
  get step() {
    return this.#slider.valueAsNumber;
  }

  /** @param {number} step */
  jumpTo(step) {
    this.#pause();
    this.#show(step);
  }

  /** @param {number} wanted */
  #show(wanted) {
    // The slider keeps it within bounds.
    this.#slider.valueAsNumber = wanted;
    const [step, last] = [this.step, this.#steps.length - 1];
    let round = 0;
    this.#stages.forEach(({ board, log, roster }, index) => {
      const [number, { frames }] = [this.#steps[step][index], board.film];
      const frame = frames[number];
      board.show(number);
      board.focusOn(this.#isZoomed ? board.poses[frame.acting ?? 0]?.at : undefined);
      roster.show(board.poses, frame.acting);
      log.replaceChildren();
      for (const line of frame.lines) add(log, "li", line.startsWith(" ") ? { class: "detail" } : {}, line);
      // A battle that is over, or whose round had fewer turns, shows its last turn again.
      log.classList.toggle("waiting", step > 0 && this.#steps[step - 1][index] === number);
      round = Math.max(round, frame.round);
    });
    const isParting = String(step) === this.dataset.parting;
    this.classList.toggle("parting", isParting);
    const position = step === 0 ? "Start" : `Round ${round}, turn ${step} of ${last}`;
    part(this, "output", Element).textContent = isParting ? `Round ${round}: here they part` : position;
    this.#slider.ariaValueText = position;
    if (step === last) this.#pause();
  }

  #play() {
    if (this.step === this.#steps.length - 1) this.#show(0);
    this.#timer = setInterval(() => this.#show(this.step + 1), TURN_MILLISECONDS);
    part(this, ".play", Element).textContent = "Pause";
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    part(this, ".play", Element).textContent = "Play";
  }
}

customElements.define("hexfray-replay", Replay);
