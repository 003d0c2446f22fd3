// For the one script of the browser's page. It names its rules, so that it needs no package beside ESLint.

const browser = `clearTimeout document DOMPoint FormData location navigator performance sessionStorage setTimeout URL
  WebSocket window`;
const rules = `array-callback-return eqeqeq no-const-assign no-dupe-keys no-empty no-eval no-fallthrough no-implied-eval
  no-new-func no-redeclare no-self-assign no-shadow no-undef no-unreachable no-unsafe-optional-chaining no-unused-vars
  no-useless-assignment no-var prefer-const use-isnan valid-typeof`;

const each = (words, value) => Object.fromEntries(words.split(/\s+/).map((word) => [word, value]));

export default [{ languageOptions: { globals: each(browser, "readonly") }, rules: each(rules, "error") }];
