// An input for each type of parameter, and the value that its text stands for.
import { make } from "./dom.js";

/** @import { Control, Value } from "./api.js" */

/**
 * What the user has made of a control. With neither a value nor a fault, it is to be unset.
 * @typedef {object} Entry
 * @property {Value} [value]
 * @property {string} [text] As it was typed.
 * @property {string} [fault] Why that is no value, and on a second line what to type.
 */

/** @param {string} text Gives NaN for all but a decimal number. `Number` takes "" and "0x10" too. */
const numberIn = (text) => (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN);

/** @type {(text: string, separator: string) => string[]} */
const itemsIn = (text, separator) => text.split(separator).map((item) => item.trim()).filter(Boolean);

/** @type {(text: string, isWhole: boolean) => Entry} */
function readNumber(text, isWhole) {
  if (text === "") return {};
  const value = numberIn(text);
  if (isWhole ? Number.isSafeInteger(value) : Number.isFinite(value)) return { value };
  const [kind, example] = isWhole ? ["a whole number", "16"] : ["a number", "0.5"];
  return { fault: `"${text}" is not ${kind}\nwrite one like ${example}, or empty the field to unset it` };
}

/** @type {(text: string) => Entry} */
function readPoints(text) {
  const written = itemsIn(text, ";");
  const value = written.map((point) => point.split(/\s*,\s*|\s+/).map(numberIn));
  const wrong = value.findIndex((point) => point.length !== 3 || !point.every(Number.isFinite));
  if (wrong < 0) return { value };
  return { fault: `"${written[wrong]}" is not a point\nwrite three numbers for each, like 1,0,2; 4,0,5.5` };
}

/** @type {(type: Control["type"], text: string) => Entry} */
function read(type, text) {
  if (type === "integer" || type === "number") return readNumber(text.trim(), type === "integer");
  if (type === "points") return readPoints(text);
  return { value: type === "texts" ? itemsIn(text, ",") : text };
}

/** @type {(type: Control["type"], value: Value | null) => string} */
const textOf = (type, value) =>
  Array.isArray(value) ? value.join(type === "points" ? "; " : ", ") : String(value ?? "");

/** @type {Record<string, string>} */
const PLACEHOLDERS = { texts: "a, b", points: "x,y,z; x,y,z", file: "--set only" };

/**
 * @param {Control} control
 * @param {Entry} entry
 * @param {(entry: Entry) => void} set
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
export function inputFor({ type, choices, value: baked }, { value = baked, text }, set) {
  if (type === "text" && choices.length > 0) {
    // A plugin that was given by its path is in use, but not among the choices.
    const options = [...new Set([...choices, String(value)])].map((choice) => new Option(choice));
    const select = make("select", { onchange: () => set({ value: select.value }) }, ...options);
    select.value = String(value);
    return select;
  }
  if (type === "flag") {
    const box = make("input", { type: "checkbox", checked: Boolean(value) });
    box.oninput = () => set({ value: box.checked });
    return box;
  }
  // A browser's own number field hides what is no number, and drops letters: 0,7 becomes 7.
  const field = make("input", {
    type: "text",
    value: text ?? textOf(type, value),
    placeholder: PLACEHOLDERS[type] ?? "",
    disabled: type === "file",
    autocomplete: "off",
    spellcheck: false,
  });
  field.oninput = () => set({ ...read(type, field.value), text: field.value });
  return field;
}
