// The panel of settings. All of it is made from what the server says of the installed plugins.
import { byId, make } from "./dom.js";
import { inputFor } from "./inputs.js";

/** @import { Control, Section, State, Table, Value } from "./api.js" */

export class Settings {
  /** @type {Record<string, Value>} By key. Only these are sent, so that the rest stay unset. */
  changes = {};

  /** @type {Section[]} */
  #sections = [];
  #baked = "{}";
  /** The names of the sections that are folded up. */
  #folded = new Set(["input"]);

  /** @param {State} state */
  adopt({ sections, changes, failure, warnings }) {
    if ([failure, ...warnings].some((text) => text.includes("input."))) this.#folded.delete("input");
    this.#sections = sections;
    this.changes = { ...changes };
    this.#baked = this.#changesText();
    this.#draw();
  }

  #changesText() {
    return JSON.stringify(Object.entries(this.changes).sort());
  }

  /** @param {Control} control */
  #valueOf(control) {
    return this.changes[control.key] ?? control.value;
  }

  /** @type {(control: Control, value: Value | undefined) => void} */
  #set({ key }, value) {
    if (value === undefined) delete this.changes[key];
    else this.changes[key] = value;
    this.#showPending();
  }

  #showPending() {
    byId("bake").classList.toggle("pending", this.#changesText() !== this.#baked);
  }

  #draw() {
    const focused = document.activeElement?.id;
    byId("sections").replaceChildren(...this.#sections.map((section) => this.#sectionOf(section)));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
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
      this.#set(use, value);
      this.#draw();
    };
    if (Array.isArray(used)) {
      const list = this.#listOf(section, /** @type {string[]} */ (used), choose);
      return make("section", {}, heading, ...list);
    }
    const plugin = section.plugins.find(({ name }) => name === used);
    const select = inputFor(use, used, choose);
    Object.assign(select, { id: use.key, ariaLabel: use.key, title: plugin?.summary ?? "" });
    select.classList.toggle("changed", use.key in this.changes);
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
      const mark = () => row.classList.toggle("changed", key in this.changes);
      const input = inputFor(control, this.#valueOf(control), (value) => {
        this.#set(control, value);
        mark();
      });
      row.append(Object.assign(input, { id: key }));
      mark();
      return row;
    });
  }
}
