import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["site/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: globals.node } },
  {
    // Names and labels come from links, so nothing may become markup.
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
