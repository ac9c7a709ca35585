// A measure of each party's manifestos, from one election to the next.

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

/** Round values that take in the range, in at most about `steps` steps. */
function roundTicks(least, most, steps) {
  const rough = (most - least || 1) / steps;
  const size = 10 ** Math.floor(Math.log10(rough));
  const step = size * [1, 2, 5, 10].find((each) => each * size >= rough);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(2, last - first + 1) }, (_, n) =>
    rounded((first + n) * step),
  );
}

function seriesMarker(number, x, y, ...children) {
  const look = { d: SERIES_SHAPES[number], fill: SERIES_COLOURS[number], stroke: "#fff" };
  return svg("path", { ...look, transform: `translate(${x} ${y})` }, children);
}

/** Each series is `{name, points}`, and each point `{year, name, value, low, high}`. */
function lineChart(series, valueName, width) {
  const keys = pictureKeys(
    series.map(({ name }, n) => ({ name, symbol: seriesMarker(n, 6, 6) })),
    width,
  );
  const [left, top, right] = [44, keys.height + 8, width - 4];
  const bottom = top + (width < 560 ? 240 : 300);
  const points = series.flatMap((line) => line.points);
  const values = points.flatMap(({ value, low, high }) => [low ?? value, high ?? value]);
  const ticks = roundTicks(Math.min(...values), Math.max(...values), 6);
  const years = distinct(points.map((point) => point.year)).sort((a, b) => a - b);
  const x = (year) => left + 24 + (along(years, year) / 100) * (right - left - 48);
  const y = (value) => bottom - (along(ticks, value) / 100) * (bottom - top);
  const label = (text, place) =>
    svg("text", { ...place, "font-size": 12, fill: PICTURE.muted }, text);

  const grid = ticks.map((tick) => [
    svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick), stroke: COLOURS.grid }),
    label(valueName(tick), { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }),
  ]);
  let lastLabel = -Infinity;
  const elections = years.map((year) => {
    const tick = svg("line", {
      x1: x(year),
      x2: x(year),
      y1: bottom,
      y2: bottom + 6,
      stroke: COLOURS.grid,
    });
    if (x(year) - lastLabel < 42) return tick;
    lastLabel = x(year);
    return [tick, label(year, { x: x(year), y: bottom + 22, "text-anchor": "middle" })];
  });
  const lines = series.map(({ points }, number) => {
    const line = { stroke: SERIES_COLOURS[number], "stroke-width": 2, fill: "none" };
    // Parties stand a little apart, so that their intervals at one election do not overlap.
    const at = (point) =>
      x(point.year) + (number - (series.length - 1) / 2) * (width < 560 ? 3 : 5);
    const marks = points.map((point) => [
      interval(point, 2) &&
        svg("line", {
          ...line,
          opacity: 0.35,
          x1: at(point),
          x2: at(point),
          y1: y(point.low),
          y2: y(point.high),
        }),
      seriesMarker(
        number,
        at(point),
        y(point.value),
        svg("title", {}, `${point.name}: ${valueName(rounded(point.value, 2))}`),
      ),
    ]);
    return [
      svg("polyline", {
        ...line,
        points: points.map((point) => `${at(point)},${y(point.value)}`).join(" "),
      }),
      marks,
    ];
  });
  return { node: [keys.node, grid, elections, lines], height: bottom + 30 };
}

function timeChart(manifestos, measure) {
  const { of } = MEASURES[measure];
  const dated = manifestos.filter((one) => of(one) && Number.isFinite(Number(one.year ?? NaN)));
  const point = (one) => ({ name: one.name, year: Number(one.year), ...of(one) });
  const all = [...Map.groupBy(dated, (one) => one.maker)]
    .map(([name, own]) => ({ name, own, points: own.map(point).sort((a, b) => a.year - b.year) }))
    .filter(({ own }) => yearsOf(own).length > 1)
    .sort((one, other) => other.own.length - one.own.length);
  const series = all.slice(0, SERIES_COLOURS.length);
  if (!series.length) return null;
  const chart = {
    title: t("time.title", { measure: t(`levels.measure.${measure}`) }),
    about: joined([
      t(`levels.panel.${measure}`),
      series.length < all.length && t("time.longest", { n: series.length }),
    ]),
    draw: (width) => lineChart(series, measure === "argument" ? percent : whole, width),
    records: () => series.flatMap(({ own }) => own.map(levelsRecord)),
  };
  // It is drawn at about its real width, so that its text keeps its size on a phone.
  const width = store.printing ? 700 : Math.min(innerWidth - 32, 1072);
  const { node, height } = chart.draw(width);
  return chartBlock(
    chart,
    svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": chart.title },
      node,
    ),
  );
}
