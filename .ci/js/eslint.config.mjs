import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    // The report's files are joined into one script. tsc sees them together, and finds any name that none defines.
    files: ["src/**/*.js"],
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' names must stay text.",
        })),
      ],
    },
  },
  {
    files: ["src/workbench/web/*.js"],
    languageOptions: { sourceType: "module" },
    rules: { "no-undef": "error", "no-unused-vars": "error" },
  },
  { files: ["**/*.cjs"], languageOptions: { globals: { ...globals.node, document: "readonly" } } },
];
