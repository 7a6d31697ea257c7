import js from "@eslint/js";
import globals from "globals";

const PAGES = "clients/web";
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["*", "!clients/", "clients/mobile/", "clients/sdk/types/", "!infra/", "!tools/", "!tests/", "!eslint.config.js"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari before 16.4 cannot parse a lookbehind." },
      ],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Players' text must stay text." })),
      ],
    },
  },
  {
    files: [`${PAGES}/**/*.js`, "infra/dealt_infra/runner/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // React Native runs the SDK too, so it gets none of the browser's names.
    files: ["clients/sdk/**/*.js"],
    languageOptions: {
      globals: { setTimeout: "readonly", clearTimeout: "readonly", AbortController: "readonly" },
    },
  },
  { files: [`${PAGES}/worker/*.js`], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**/*.js", "tools/bench/**/*.js"], languageOptions: { globals: globals.node } },
];
