// Bakes under way: their progress, and the button that cancels them.
import { cancelJob, uniqueName } from "./api.js";
import { byId } from "./dom.js";

/** @import { Job, Status } from "./api.js" */

export class Jobs {
  #prefix = uniqueName();
  #started = 0;
  /** @type {Map<string, {purpose: string, control: AbortController}>} This tab's, by name, oldest first. */
  #own = new Map();
  /** @type {Status["job"]} Whose turn it is on the server, when last asked. */
  #running = null;

  constructor() {
    byId("cancel").onclick = () => {
      if (this.#running && !this.isOwn(this.#running.name)) this.#cancel(this.#running.name);
      for (const name of this.#own.keys()) this.#cancel(name);
      this.show(null);
    };
  }

  /** @param {string} name */
  isOwn(name) {
    return name.startsWith(`${this.#prefix}-`);
  }

  /**
   * Takes the place of any job of this tab that has the same purpose.
   * @template Answer
   * @param {string} purpose As it is shown.
   * @param {(job: Job) => Promise<Answer>} ask
   */
  async run(purpose, ask) {
    for (const [name, other] of this.#own) if (other.purpose === purpose) this.#cancel(name);
    const name = `${this.#prefix}-${++this.#started}`;
    const control = new AbortController();
    this.#own.set(name, { purpose, control });
    this.show(this.#running);
    try {
      return await ask({ name, signal: control.signal });
    } finally {
      this.#own.delete(name);
      this.show(this.#running);
    }
  }

  /** @param {Status["job"]} job */
  show(job) {
    const isOver = job && this.isOwn(job.name) && !this.#own.has(job.name);
    const running = (this.#running = isOver ? null : job);
    const own = running ? this.#own.get(running.name) : [...this.#own.values()].at(0);
    byId("job").hidden = !running && !own;
    byId("job-text").textContent = own?.purpose ?? "Another tab is baking";
    const bar = /** @type {HTMLProgressElement} */ (byId("job-progress"));
    if (running && running.done < running.total) bar.value = running.done / running.total;
    else bar.removeAttribute("value");
  }

  /** @param {string} name */
  #cancel(name) {
    cancelJob(name).catch(() => {}); // a server that does not answer bakes nothing
    this.#own.get(name)?.control.abort();
  }
}
