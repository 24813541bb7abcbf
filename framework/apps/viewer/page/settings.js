// The panel of settings. All of it is made from what the server says of the installed plugins.
import { byId, make } from "./dom.js";
import { inputFor } from "./inputs.js";

/** @import { Control, Section, State, Table, Value } from "./api.js" */
/** @import { Entry } from "./inputs.js" */

/**
 * @typedef {object} Submission
 * @property {Record<string, Value>} changes By key. Only these are sent, so that the rest stay unset.
 * @property {Map<string, Entry>} entries Those that the bake settles.
 */

export class Settings {
  /** @type {Section[]} */
  #sections = [];
  /** @type {State["changes"]} Those that the mesh on show was baked with. */
  #baked = {};
  /** @type {Map<string, Entry>} By key, what the user has entered and no bake has taken yet. */
  #entered = new Map();
  /** The names of the sections that are folded up. */
  #folded = new Set(["input"]);
  #onPluginChosen;

  /** @param {() => void} onPluginChosen */
  constructor(onPluginChosen) {
    this.#onPluginChosen = onPluginChosen;
  }

  /** @param {State} state */
  adopt({ sections, changes, failure, warnings }) {
    if ([failure, ...warnings].some((text) => text.includes("input."))) this.#folded.delete("input");
    this.#sections = sections;
    this.#baked = changes;
    this.#draw();
  }

  /**
   * What is to be baked. Throws if a field holds no value.
   * @returns {Submission}
   */
  submit() {
    /** @type {Submission} */
    const submission = { changes: {}, entries: new Map() };
    for (const control of this.#controlsInUse()) {
      const { key } = control;
      const entry = this.#entryOf(control);
      if (entry.fault) {
        byId(key).closest("details")?.setAttribute("open", "");
        byId(key).focus();
        throw new Error(`${key}: ${entry.fault}`);
      }
      if (entry.value !== undefined) submission.changes[key] = entry.value;
      submission.entries.set(key, entry);
    }
    // The parameters of a plugin that is left out wait here until it is chosen again.
    for (const [key, value] of Object.entries(this.#baked)) {
      if (!submission.entries.has(key) && !this.#entered.has(key)) this.#entered.set(key, { value });
    }
    return submission;
  }

  /** @returns {Submission} */
  submitReset() {
    return { changes: {}, entries: new Map(this.#entered) };
  }

  /** @param {Submission} submission It has been baked. What was entered meanwhile stays. */
  accept({ changes, entries }) {
    this.#baked = changes;
    for (const [key, entry] of entries) if (this.#entered.get(key) === entry) this.#entered.delete(key);
    this.#draw();
  }

  /** Those that are on show. A hidden one could only cause an error that nobody can mend. */
  #controlsInUse() {
    return this.#sections.flatMap(({ controls, plugins }) => {
      const used = [this.#valueOf(controls[0])].flat();
      return [...controls, ...plugins.filter(({ name }) => used.includes(name)).flatMap((each) => each.controls)];
    });
  }

  /** @type {(control: Control) => Entry} */
  #entryOf({ key }) {
    return this.#entered.get(key) ?? { value: this.#baked[key] };
  }

  /** @param {Control} control */
  #valueOf(control) {
    return this.#entryOf(control).value ?? control.value;
  }

  /** @type {(control: Control, entry: Entry) => void} */
  #set({ key }, entry) {
    this.#entered.set(key, entry);
    this.#showPending();
  }

  #showPending() {
    const isPending = this.#controlsInUse().some((control) => {
      const { value, fault } = this.#entryOf(control);
      return fault || JSON.stringify(value) !== JSON.stringify(this.#baked[control.key]);
    });
    byId("bake").classList.toggle("pending", isPending);
  }

  /** It may come while the user types, so the focus and the caret stay. */
  #draw() {
    const before = document.activeElement;
    byId("sections").replaceChildren(...this.#sections.map((section) => this.#sectionOf(section)));
    const after = before?.id ? document.getElementById(before.id) : null;
    after?.focus({ preventScroll: true });
    if (before instanceof HTMLInputElement && after instanceof HTMLInputElement && after.type === "text") {
      after.setSelectionRange(before.selectionStart, before.selectionEnd, before.selectionDirection ?? undefined);
    }
    this.#showPending();
  }

  /** @param {Section} section */
  #sectionOf(section) {
    const heading = make("h2", {}, section.name);
    if (section.plugins.length === 0) return make("section", {}, this.#foldOf(section, heading));

    const [use] = section.controls;
    const used = this.#valueOf(use);
    /** @param {Value | undefined} value */
    const choose = (value) => {
      this.#set(use, { value });
      this.#draw();
      this.#onPluginChosen();
    };
    if (Array.isArray(used)) {
      const list = this.#listOf(section, /** @type {string[]} */ (used), choose);
      return make("section", {}, heading, ...list);
    }
    const plugin = section.plugins.find(({ name }) => name === used);
    const select = inputFor(use, { value: used }, ({ value }) => choose(value));
    Object.assign(select, { id: use.key, ariaLabel: use.key, title: plugin?.summary ?? "" });
    select.classList.toggle("changed", this.#entryOf(use).value !== undefined);
    heading.append(select);
    return make("section", {}, heading, ...this.#rowsOf(plugin));
  }

  /** @type {(section: Section, heading: HTMLElement) => HTMLElement} */
  #foldOf(section, heading) {
    const { name } = section;
    const fold = make("details", { open: !this.#folded.has(name) }, make("summary", {}, heading));
    fold.ontoggle = () => this.#folded[fold.open ? "delete" : "add"](name);
    fold.append(...this.#rowsOf(section));
    return fold;
  }

  /**
   * A stage that runs any number of plugins: those in use, in their order, and then the others.
   * @param {Section} section
   * @param {string[]} used
   * @param {(used: string[]) => void} choose
   */
  #listOf(section, used, choose) {
    const unused = section.plugins.map(({ name }) => name).filter((name) => !used.includes(name));
    return [...used, ...unused].flatMap((name, place) => {
      const plugin = section.plugins.find((each) => each.name === name);
      const checked = place < used.length;
      const others = used.filter((_, i) => i !== place);
      const onchange = () => choose(checked ? others : [...used, name]);
      const box = make("input", { type: "checkbox", id: `${section.name}/${name}`, checked, onchange });
      const row = make("div", { className: "plugin", title: plugin?.summary ?? "" }, make("label", {}, box, name));
      if (!checked) return [row];
      if (place > 0) {
        const onclick = () => choose([...others.slice(0, place - 1), name, ...others.slice(place - 1)]);
        const title = `Run ${name} earlier`;
        row.append(make("button", { type: "button", className: "quiet", title, ariaLabel: title, onclick }, "↑"));
      }
      return [row, make("div", { className: "nested" }, ...this.#rowsOf(plugin))];
    });
  }

  /** @param {Table | undefined} table */
  #rowsOf(table) {
    return (table?.controls ?? []).map((control) => {
      const { key, name, unit, help } = control;
      const label = make("label", { htmlFor: key }, name.replaceAll("_", " "), make("small", {}, unit));
      const row = make("div", { className: "row", title: `${help}\n${key}` }, label);
      const mark = () => {
        const { value, fault } = this.#entryOf(control);
        row.classList.toggle("changed", value !== undefined);
        input.ariaInvalid = String(Boolean(fault));
      };
      const input = inputFor(control, this.#entryOf(control), (entry) => {
        this.#set(control, entry);
        mark();
      });
      row.append(Object.assign(input, { id: key }));
      mark();
      return row;
    });
  }
}
