import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    rules: { curly: "error", eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["src/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["example/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["example/tools/**", "scripts/**", "test/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
