import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".cache/", "examples/node/gen/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["cmd/gridtrace/internal/replay/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/node/*.js"], languageOptions: { globals: globals.node } },
];
