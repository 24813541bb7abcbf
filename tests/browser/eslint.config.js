// `./dev lint` uses this for all of the project's JavaScript.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["framework/**/*.js"], languageOptions: { globals: globals.browser } },
  // A test runs in Node, and sends functions to the page.
  { files: ["tests/**/*.js", "benchmarks/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
