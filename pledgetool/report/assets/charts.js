// The charts of the part on manifestos.

const LEVELS = [1, 2, 3, 4, 5, 6, 7];
// Each line has a shape and a label as well as a colour.
const SERIES_COLOURS = ["#0b6b74", "#b4530a", "#6a4a9c", "#55701a", "#a3336b", "#4a5560"];
const SERIES_SHAPES = [
  "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  "M-4-4h8v8h-8z",
  "M0-5.5 5.5 4h-11z",
  "M0-6 6 0 0 6-6 0z",
  "M0 5.5 5.5-4h-11z",
  "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
];

function interval(estimate, digits) {
  if (estimate?.low == null || estimate.high == null) return null;
  return t("interval", { low: fixed(estimate.low, digits), high: fixed(estimate.high, digits) });
}

function estimateValue(estimate, digits) {
  const range = interval(estimate, digits);
  return h("span.value", {}, h("b", {}, fixed(estimate?.value, digits)), h("small", {}, range));
}

function levelBadge(level, attributes = {}) {
  return h(`span.badge.level-${level ?? "none"}`, attributes, level ?? NONE);
}

function levelLegend(levels) {
  const entry = (level) =>
    h(
      "li",
      {},
      levelBadge(level),
      h(
        "span",
        {},
        h("b", {}, t(`level.${level}.name`)),
        h("small", {}, t(`level.${level}.short`)),
      ),
    );
  return h("div.legend", {}, h("ul.levels", {}, levels.map(entry)));
}

/** The most specific pledges come first, where bars are easiest to compare. */
function levelBar(shares) {
  const describe = (level) => `${t(`level.${level}.name`)} ${percent(shares[level - 1], 1)}`;
  const levels = LEVELS.filter((level) => shares[level - 1] > 0).reverse();
  const segment = (level) =>
    h(
      `span.level-${level}`,
      { style: `flex-grow: ${shares[level - 1]}`, title: describe(level) },
      h("span", {}, percent(shares[level - 1])),
    );
  const label = { role: "img", "aria-label": levels.map(describe).join(", ") };
  return h("span.stack", label, levels.map(segment));
}

/** A dot with its interval, on a scale of `{least, most, ticks}`. */
function dotOnScale({ value, low, high }, { least, most, ticks }) {
  const at = (x) => (100 * (Math.min(most, Math.max(least, x)) - least)) / (most - least);
  const whisker = low != null && high != null && `left: ${at(low)}%; right: ${100 - at(high)}%`;
  return h(
    "span.scale",
    { "aria-hidden": "true" },
    ticks.map((tick) => h("span.tick", { style: `left: ${at(tick)}%` })),
    whisker && h("span.whisker", { style: whisker }),
    h("span.dot", { style: `left: ${at(value)}%` }),
  );
}

function scaleLabels({ ticks }, digits) {
  return h(
    "span.axis",
    {},
    ticks.map((tick) => h("span", {}, fixed(tick, digits))),
  );
}

/** Round values that take in the range, about `count` of them. */
function roundTicks(least, most, count, steps) {
  const step = steps.find((each) => (most - least) / each <= count) ?? steps.at(-1);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(2, last - first + 1) }, (_, n) => (first + n) * step);
}

function seriesMarker(number, attributes = {}, ...children) {
  const colours = SERIES_COLOURS.length;
  const shape = SERIES_SHAPES[(number + Math.floor(number / colours)) % colours];
  return svg("path", { d: shape, fill: SERIES_COLOURS[number % colours], ...attributes }, children);
}

/** Moves labels down, or up from the bottom, until none covers another. */
function spreadOut(heights, gap, bottom) {
  const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
  const spread = [];
  let last = -Infinity;
  for (const n of order) last = spread[n] = Math.max(heights[n], last + gap);
  last = bottom + gap;
  for (const n of order.reverse()) last = spread[n] = Math.min(spread[n], last - gap);
  return spread;
}

/** Each series is `{name, number, points}`, and each point `{year, name, value, low, high}`. */
function lineChart(series, width) {
  const narrow = width < 560;
  const [left, top, bottom, right] = [38, 12, narrow ? 260 : 340, width - (narrow ? 20 : 160)];
  const points = series.flatMap((line) => line.points);
  const values = points.flatMap(({ value, low, high }) => [low ?? value, high ?? value]);
  const levels = roundTicks(Math.min(...values), Math.max(...values), 6, [0.1, 0.2, 0.5, 1]);
  const years = distinct(points.map((point) => point.year)).sort((a, b) => a - b);
  const span = years.at(-1) - years[0];
  const x = (year) => left + 20 + (span ? (year - years[0]) / span : 0.5) * (right - left - 30);
  const y = (value) =>
    bottom - ((value - levels[0]) / (levels.at(-1) - levels[0])) * (bottom - top);

  const grid = levels.map((level) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(level), y2: y(level) }),
    svg("text", { x: left - 8, y: y(level) + 4, "text-anchor": "end" }, level.toFixed(1)),
  ]);
  let lastLabel = -Infinity;
  const elections = years.map((year) => {
    const tick = svg("line", {
      class: "grid",
      x1: x(year),
      x2: x(year),
      y1: bottom,
      y2: bottom + 6,
    });
    if (x(year) - lastLabel < 42) return tick;
    lastLabel = x(year);
    return [tick, svg("text", { x: x(year), y: bottom + 22, "text-anchor": "middle" }, year)];
  });
  const ends = spreadOut(
    series.map((line) => y(line.points.at(-1).value)),
    16,
    bottom,
  );
  const lines = series.map(({ name, number, points }, place) => {
    const colour = SERIES_COLOURS[number % SERIES_COLOURS.length];
    // Parties stand a little apart, so that their intervals at one election do not overlap.
    const at = (point) =>
      x(point.year) +
      (place - (series.length - 1) / 2) * Math.min(narrow ? 3 : 6, 18 / series.length);
    const path = points.map((point) => `${at(point)},${y(point.value)}`).join(" ");
    const marks = points.map((point) => [
      point.low != null &&
        point.high != null &&
        svg("line", {
          class: "range",
          stroke: colour,
          x1: at(point),
          x2: at(point),
          y1: y(point.low),
          y2: y(point.high),
        }),
      seriesMarker(
        number,
        { class: "point", transform: `translate(${at(point)} ${y(point.value)})` },
        svg("title", {}, `${point.name}: ${fixed(point.value, 2)} (${interval(point, 2) ?? NONE})`),
      ),
    ]);
    const short = name.length > 20 ? `${name.slice(0, 19)}…` : name;
    const end = { class: "series", x: right + 10, y: ends[place] + 4, fill: colour };
    const label = !narrow && svg("text", end, short);
    return [svg("polyline", { points: path, stroke: colour }), marks, label];
  });
  const frame = { class: "chart", viewBox: `0 0 ${width} ${bottom + 30}` };
  return svg(
    "svg",
    { ...frame, role: "img", "aria-label": t("time.intro") },
    grid,
    elections,
    lines,
  );
}
