// Building the page. Strings only ever become text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id A group of radio buttons. */
export const chosenIn = (id) =>
  /** @type {HTMLInputElement} */ (byId(id).querySelector(":checked")).value;

/**
 * Fills a group of radio buttons. Those that are there stay if they fit, and so does the focus.
 * @param {string} id
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 */
export function showChoices(id, choices, chosen) {
  const group = byId(id);
  if (group.dataset.choices !== JSON.stringify(choices)) {
    group.dataset.choices = JSON.stringify(choices);
    group.replaceChildren(
      ...choices.map(([value, label]) =>
        make("label", {}, make("input", { type: "radio", name: id, value }), label),
      ),
    );
  }
  for (const input of group.querySelectorAll("input")) input.checked = input.value === chosen;
}

/**
 * @param {HTMLElement} list
 * @param {[name: string, value: string][]} facts
 */
export function showFacts(list, facts) {
  list.replaceChildren(
    ...facts.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
  );
}

/** @typedef {[name: string, colour: import("three").Color][]} Legend */

/** @param {Legend} legend */
export function showLegend(legend) {
  const entries = legend.map(([name, colour]) => {
    const swatch = make("i", { className: "swatch" });
    swatch.style.background = colour.getStyle();
    return make("span", {}, swatch, name);
  });
  byId("legend").replaceChildren(...entries);
}

/** @param {number} value */
export const numberText = (value, decimals = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** @param {number[]} point As `navkiln path --from` takes it. */
export const pointText = (point) => point.map((value) => Number(value.toFixed(2))).join(",");
