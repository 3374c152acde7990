// Run from the top of the repository, as `make lint` does.

import js from "@eslint/js";
import globals from "globals";
import { PHONES, SCOREBOARD } from "./browsers.js";
import { guestScripts, scoreboardFiles } from "./scoreboard-files.js";
import { supportedApis } from "./supported-apis.js";

// The phones' browsers have the syntax of ES2022, except for these.
const NOT_IN_SAFARI_15 = [
  { selector: "StaticBlock", message: "Safari 15 has no static blocks." },
  {
    selector:
      "Literal[regex.pattern=/\\(\\?<[=!]/], NewExpression[callee.name=RegExp] > [value=/\\(\\?<[=!]/]",
    message: "Safari 15 has no lookbehind in regular expressions.",
  },
  {
    selector: ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
    message: "Safari 15 does not order top-level awaits correctly.",
  },
];

export default [
  { ignores: [".venv/", ".bench/", "build/", "dist/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-var": "error",
      "no-warning-comments": [
        "error",
        { terms: ["ts-nocheck", "ts-ignore"], location: "anywhere" },
      ],
      "prefer-const": "error",
    },
  },
  { ignores: ["bunco_hw/**", "tests/browsers/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/pico/emulator/**"], languageOptions: { sourceType: "commonjs" } },
  {
    files: ["bunco_hw/**/*.{js,mjs,cjs}"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { browsers: { rules: { "supported-apis": supportedApis } } },
    rules: {
      "browsers/supported-apis": ["error", PHONES],
      "no-restricted-syntax": ["error", ...NOT_IN_SAFARI_15],
    },
  },
  {
    // Chromium 68 has the syntax of ES2018. Newer syntax, such as `?.`, is a "Parsing error".
    files: [...scoreboardFiles().filter((file) => /\.[mc]?js$/.test(file)), ...guestScripts()],
    languageOptions: { ecmaVersion: 2018 },
    rules: { "browsers/supported-apis": ["error", SCOREBOARD] },
  },
  {
    files: ["bunco_hw/web/static/too-old.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  {
    files: ["tests/browsers/*.js"],
    languageOptions: { ecmaVersion: 2018, sourceType: "script", globals: globals.browser },
  },
];
