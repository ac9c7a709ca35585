// Charts with a row for each thing. Marks are drawn in percentages, so that the page and a
// saved picture use the same ones at any width.

const COLOURS = {
  accent: "#0b6b74",
  dark: "#15284f",
  range: "#7fb0b5",
  grid: "#dcd9d2",
  grey: "#8f949a",
};
const MARK_HEIGHT = 26;

/** A scale is its ticks, from the least to the most. */
function along(ticks, value) {
  const share = (value - ticks[0]) / (ticks.at(-1) - ticks[0]);
  return 100 * Math.min(1, Math.max(0, share));
}

function span(from, to, height, attributes) {
  const [x, width] = [`${Math.min(from, to)}%`, `${Math.abs(to - from)}%`];
  return svg("rect", { x, width, y: (MARK_HEIGHT - height) / 2, height, ...attributes });
}

function gridLines(ticks, centre) {
  return ticks.map((tick) => {
    const x = `${along(ticks, tick)}%`;
    return svg("line", {
      x1: x,
      x2: x,
      y2: MARK_HEIGHT,
      stroke: tick === centre ? COLOURS.grey : COLOURS.grid,
    });
  });
}

function bar(value, most, fill = COLOURS.accent) {
  return span(0, most ? (100 * value) / most : 0, 14, { fill });
}

/** An estimate with its interval. A hollow dot rests on too little to be ranked. */
function dot({ value, low, high }, ticks, { hollow = false, centre } = {}) {
  const look = { fill: hollow ? "#fff" : COLOURS.dark, stroke: COLOURS.dark, "stroke-width": 1.5 };
  return [
    gridLines(ticks, centre),
    low != null &&
      high != null &&
      span(along(ticks, low), along(ticks, high), 4, { rx: 2, fill: COLOURS.range }),
    value != null &&
      svg("circle", { cx: `${along(ticks, value)}%`, cy: MARK_HEIGHT / 2, r: 5, ...look }),
  ];
}

/** Parts are `{share, fill, ink, name}`. */
function stack(parts) {
  let start = 0;
  return parts
    .filter(({ share }) => share > 0)
    .map(({ share, fill, ink, name }) => {
      const [from, to] = [start, (start += 100 * share)];
      const text = {
        x: `${(from + to) / 2}%`,
        y: 17,
        fill: ink,
        "font-size": 11,
        "text-anchor": "middle",
      };
      const title = svg("title", {}, `${name} ${percent(share, 1)}`);
      return svg(
        "g",
        {},
        title,
        span(from, to, 24, { fill, stroke: "#fff" }),
        share >= 0.1 && svg("text", text, percent(share)),
      );
    });
}

function axis({ ticks, tickName = String }) {
  const last = ticks.length - 1;
  return ticks.map((tick, n) => {
    const anchor = n === 0 ? "start" : n === last ? "end" : "middle";
    const look = { y: 12, "font-size": 11, fill: PICTURE.muted, "text-anchor": anchor };
    return svg("text", { x: `${along(ticks, tick)}%`, ...look }, tickName(tick));
  });
}

/**
 * `rows` are `{name, detail, to, group}`: `to` is where the name leads, and a change of `group`
 * starts a heading. `panels` are `{label, ticks, tickName, marks(row), value(row), range(row)}`.
 * `keys` are `{name, fill}`.
 */
function rowChart(chart) {
  const { name, rows, panels, keys = [], atFirst = 30 } = chart;
  const drawing = (height, marks, label) =>
    svg(
      "svg",
      { height, ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }) },
      marks,
    );
  const head = (panel) =>
    h(
      "div.panel",
      {},
      h("span.panel-label", {}, panel.label),
      panel.ticks && drawing(16, axis(panel)),
    );
  const cell = (row) => (panel) =>
    h(
      "div.panel",
      {},
      panels.length > 1 && h("span.panel-label", {}, panel.label),
      drawing(MARK_HEIGHT, panel.marks(row), panel.describe?.(row)),
      h("span.value", {}, h("b", {}, panel.value(row)), h("small", {}, panel.range?.(row))),
    );
  const line = (row, n) =>
    h(
      "li.row",
      {},
      startsGroup(rows, n) && h("p.row-group", {}, row.group),
      h("span.name", {}, row.to ? link(row.to, row.name) : row.name, h("small", {}, row.detail)),
      panels.map(cell(row)),
    );
  const key = ({ name, fill }) => h("li", {}, h("i", { style: `background: ${fill}` }), name);
  return chartBlock(
    { ...chart, draw: (width) => rowPicture(chart, width) },
    keys.length > 0 && h("ul.keys", {}, keys.map(key)),
    h(
      panels.length > 1 ? "div.rows.several" : "div.rows",
      { style: `--panels: ${panels.length}` },
      h("div.row.head", {}, h("span.name"), panels.map(head)),
      list("ol", name, rows, atFirst, line),
    ),
  );
}

const startsGroup = (rows, n) => Boolean(rows[n].group) && rows[n].group !== rows[n - 1]?.group;

function pictureKeys(keys, width) {
  let [x, y] = [0, 0];
  const node = keys.map(
    ({ name, fill, symbol = svg("rect", { width: 12, height: 12, fill }) }) => {
      const needed = 30 + textWidth(name, 12);
      if (x + needed > width) [x, y] = [0, y + 18];
      const place = { transform: `translate(${x} ${y})` };
      x += needed;
      return svg("g", place, symbol, svg("text", { x: 17, y: 10.5, "font-size": 12 }, name));
    },
  );
  return { node, height: keys.length ? y + 24 : 0 };
}

function rowPicture({ rows, panels, keys = [] }, width) {
  const [names, values] = [210, 88];
  const each = (width - names) / panels.length;
  const nodes = [];
  const put = (piece) => (nodes.push(piece.node), piece.height);
  const inPanel = (n, y, marks) =>
    nodes.push(
      svg(
        "svg",
        { x: names + n * each + 12, y, width: each - values - 12, overflow: "visible" },
        marks,
      ),
    );
  const small = { size: 11, fill: PICTURE.muted };
  let y = put(pictureKeys(keys, width));
  y += Math.max(
    ...panels.map(({ label }, n) =>
      put(wrapped(label, { x: names + n * each + 12, y, width: each - 20, size: 12, weight: 700 })),
    ),
  );
  panels.forEach((panel, n) => panel.ticks && inPanel(n, y + 2, axis(panel)));
  y += 20;
  rows.forEach((row, number) => {
    nodes.push(svg("line", { x2: width, y1: y, y2: y, stroke: COLOURS.grid }));
    y += 4;
    if (startsGroup(rows, number))
      y +=
        put(wrapped(row.group, { x: 0, y, width, size: 12, weight: 700, fill: COLOURS.accent })) +
        4;
    panels.forEach((panel, n) => {
      const right = { x: names + (n + 1) * each - 4, width: 2 * values, anchor: "end" };
      const range = panel.range?.(row);
      inPanel(n, y + 2, panel.marks(row));
      put(wrapped(panel.value(row), { ...right, y: range ? y : y + 6, size: 13, weight: 700 }));
      put(wrapped(range, { ...right, y: y + 16, ...small, size: 10 }));
    });
    const named = put(wrapped(row.name, { x: 0, y, width: names, size: 13 }));
    y +=
      Math.max(
        30,
        named + put(wrapped(row.detail, { x: 0, y: y + named, width: names, ...small })),
      ) + 4;
  });
  return { node: nodes, height: y };
}
