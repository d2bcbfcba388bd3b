import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".env/", "build/", "web/dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // Tests and benchmarks hand functions to a page.
    files: ["web/{site,src}/**", "tests/web/**", "bench/browser/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["web/src/worker/**"], languageOptions: { globals: globals.worker } },
];
