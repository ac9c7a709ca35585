// Labels and numbers, in the reader's language.

const NONE = "–";
const JAPANESE = { lang: "ja" };
const WHOLE = new Intl.NumberFormat("en");
const BY_NAME = new Intl.Collator("en", { numeric: true }).compare;
const FIRST_LANGUAGE = [DATA.language, ...navigator.languages, "en"]
  .map((code) => code?.split("-")[0])
  .find((code) => Object.hasOwn(DATA.labels, code));

function language() {
  const asked = store.get("lang");
  return Object.hasOwn(DATA.labels, asked) ? asked : FIRST_LANGUAGE;
}

/** The label at a dotted path, with each {name} filled in. A label may have a `one` form. */
function t(path, values = {}) {
  let label = path.split(".").reduce((table, key) => table?.[key], DATA.labels[language()]);
  if (label?.one && label.other) label = values.n === 1 ? label.one : label.other;
  if (typeof label !== "string") return Array.isArray(label) ? label : undefined;
  if (!label.includes("{")) return label;
  return label.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? whole(values[name]) : values[name],
  );
}

/** Text that the results give in each language, by its number. */
const phrase = (number) => DATA.phrases[number]?.[language()];

const whole = (value) => WHOLE.format(value);
const fixed = (value, digits) => value?.toFixed(digits).replace("-", "−") ?? NONE;
const signed = (value, digits) => (value > 0 ? "+" : "") + fixed(value, digits);
const rounded = (value, digits = 4) =>
  value == null ? null : Math.round(value * 10 ** digits) / 10 ** digits;

/** Rounding never turns "some" into none or all. */
function percent(share, digits = 0) {
  const step = 10 ** -digits;
  const value = 100 * share;
  if (value > 0 && value < step / 2) return `<${step.toFixed(digits)}%`;
  if (value < 100 && value >= 100 - step / 2) return `>${(100 - step).toFixed(digits)}%`;
  return `${value.toFixed(digits)}%`;
}

function interval(estimate, digits) {
  if (estimate?.low == null || estimate.high == null) return null;
  return t("interval", { low: fixed(estimate.low, digits), high: fixed(estimate.high, digits) });
}

const subjectName = (code) => t(`subject.${code ?? "none"}`) ?? code;
const pageName = (page) => page && t("page", { page: String(page) });
