import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "dist", "test-results"]),
  js.configs.recommended,
  ts.configs.strict,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-new-func": "error" } },
  {
    files: ["tests/**"],
    // Playwright reads a fixture's needs from its first parameter, so one with none takes `{}`.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
);
