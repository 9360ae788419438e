import js from "@eslint/js";

// tsc checks for undefined names, and knows the globals.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } }];
