import js from "@eslint/js";
import globals from "globals";

// A page's scripts are joined into one, so they share their top-level names.
export default [js.configs.recommended, { languageOptions: { sourceType: "script", globals: globals.browser } }];
