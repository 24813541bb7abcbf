// An input for each type of parameter.
import { make } from "./dom.js";

/** @import { Control, Value } from "./api.js" */

/** @param {string} text Such as "1,2,3; 4,5,6". What is no number stays, for the server to refuse. */
function parsePoints(text) {
  const points = text.split(";").filter((point) => point.trim() !== "");
  return points.map((point) => point.trim().split(/[\s,]+/).map(Number));
}

/** @param {string} text */
const parseTexts = (text) => text.split(",").map((item) => item.trim()).filter(Boolean);

/**
 * @param {Control} control
 * @param {Value} value
 * @param {(value: Value | undefined) => void} set Gets nothing when a number is cleared.
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
export function inputFor({ type, choices, min, max }, value, set) {
  if (type === "text" && choices.length > 0) {
    // A plugin that was given by its path is in use, but not among the choices.
    const options = [...new Set([...choices, String(value)])].map((choice) => new Option(choice));
    const select = make("select", { onchange: () => set(select.value) }, ...options);
    select.value = String(value);
    return select;
  }
  /** @type {(properties: Partial<HTMLInputElement>, read: (input: HTMLInputElement) => Value | undefined) => HTMLInputElement} */
  const field = (properties, read) => {
    const input = make("input", { type: "text", ...properties, oninput: () => set(read(input)) });
    return input;
  };
  switch (type) {
    case "flag":
      return field({ type: "checkbox", checked: Boolean(value) }, (input) => input.checked);
    case "integer":
    case "number":
      return field(
        {
          type: "number",
          step: type === "integer" ? "1" : "any",
          min: String(min ?? ""),
          max: String(max ?? ""),
          value: String(value ?? ""),
        },
        (input) => (input.value === "" ? undefined : input.valueAsNumber),
      );
    case "texts": {
      const text = /** @type {string[]} */ (value).join(", ");
      return field({ value: text, placeholder: "a, b" }, (input) => parseTexts(input.value));
    }
    case "points": {
      const text = /** @type {number[][]} */ (value).join("; ");
      return field({ value: text, placeholder: "x,y,z; x,y,z" }, (input) => parsePoints(input.value));
    }
    case "file":
      return make("input", { type: "text", value: String(value), placeholder: "--set only", disabled: true });
    default:
      return field({ value: String(value) }, (input) => input.value);
  }
}
