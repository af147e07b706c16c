import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    // These files are joined into one script. tsc sees them together, and finds any name that none defines.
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
];
