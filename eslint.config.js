import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import floor from "./scripts/lint/browser-floor.js";

const plugins = { css, floor };

export default [
  { ignores: [".venv/"] },
  {
    files: ["src/**/*.js"],
    plugins,
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { ...js.configs.recommended.rules, "max-len": ["error", 140], "floor/scripts": "error" },
  },
  { files: ["src/**/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["src/**/*.css", "tests/**/*.css"], plugins, language: "css/css", rules: { "floor/styles": "error" } },
];
