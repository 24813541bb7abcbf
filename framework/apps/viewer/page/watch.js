// Keeps an eye on the server, which another tab may have made bake, or the user may have restarted.
import { Dropped, getStatus, NoAnswer } from "./api.js";
import { showError } from "./messages.js";

/** @import { State, Status } from "./api.js" */

const USUAL_PAUSE_MS = 1000;
const PAUSE_IN_A_JOB_MS = 250;

export class Watch {
  #onStatus;
  #lost = false;
  #pause = USUAL_PAUSE_MS;

  /** @param {(status: Status, wasLost: boolean) => void} onStatus */
  constructor(onStatus) {
    this.#onStatus = onStatus;
    document.addEventListener("visibilitychange", () => this.#look());
    this.#keepLooking();
  }

  /**
   * Gives what `ask` gives if the server still has the bake of `state` afterwards, and so the
   * answers belong to that. Otherwise it throws `Dropped`.
   * @template Answer
   * @param {State} state
   * @param {() => Promise<Answer>} ask
   */
  async within(state, ask) {
    const answer = ask();
    const failure = await answer.then(() => undefined, (reason) => reason);
    if (failure instanceof NoAnswer) this.lose(failure);
    if ((await this.#check())?.revision !== state.revision) throw new Dropped();
    return answer;
  }

  /** @param {NoAnswer} failure It is on show until the server answers again. */
  lose(failure) {
    if (!this.#lost) showError("server", failure.message);
    this.#lost = true;
  }

  async #check() {
    const status = await getStatus().catch((failure) => this.lose(failure));
    this.#pause = status?.job ? PAUSE_IN_A_JOB_MS : USUAL_PAUSE_MS;
    if (!status) return undefined;
    const wasLost = this.#lost;
    this.#lost = false;
    if (wasLost) showError("server", "");
    this.#onStatus(status, wasLost);
    return status;
  }

  async #look() {
    if (!document.hidden) await this.#check();
  }

  #keepLooking() {
    setTimeout(() => this.#look().finally(() => this.#keepLooking()), this.#pause);
  }
}
