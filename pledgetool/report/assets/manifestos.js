// The part of the page on manifestos: levels, time, themes and positions.

const ROWS_AT_FIRST = 14;
const POSITIONS_AT_FIRST = 30;
const LINES_AT_FIRST = 4;
const SPECIFICITY = { least: 1, most: 7, ticks: LEVELS };
const POSITION = { least: 0, most: 1, ticks: [0, 0.25, 0.5, 0.75, 1] };
const MEASURES = ["position", "economic", "social", "rile"];

const PARTIES = DATA.manifestos.parties.map((party) => {
  const own = DOCUMENTS.find((one) => one.party === party.party && one.country === party.country);
  return { ...party, name: own.partyName };
});
const canPool = PARTIES.length > 1 && PARTIES.length < DOCUMENTS.length;
const levelsState = {
  by: canPool && DOCUMENTS.length > ROWS_AT_FIRST ? "party" : "manifesto",
  scope: "",
};
const timeState = { shown: null };
const themesState = { scope: "", order: "share" };
const positionsState = { scope: null, measure: null };

function levelsSection() {
  if (!DOCUMENTS.some((one) => one.levels)) return null;
  const [body, menu] = [h("div"), h("div.field")];
  const row = ({ name, levels }) =>
    h(
      "li.row",
      {},
      h(
        "span.name",
        {},
        name,
        h(
          "small",
          {},
          t(levels?.unscored ? "levels.unscored" : "sentences", {
            n: levels?.sentences ?? 0,
            unscored: levels?.unscored,
          }),
        ),
      ),
      levels?.mean ? levelBar(levels.shares) : h("span.missing", {}, t("levels.missing")),
      estimateValue(levels?.mean, 2),
    );
  const head = h(
    "li.row.head",
    {},
    h("span.name"),
    h("span", {}, t("levels.share")),
    h("span.value", {}, t("levels.mean")),
  );
  const tableRow = ({ name, levels }) => [
    name,
    whole(levels?.sentences ?? 0),
    fixed(levels?.mean?.value, 2),
    interval(levels?.mean, 2) ?? NONE,
    ...LEVELS.map((level) => (levels?.mean ? percent(levels.shares[level - 1], 1) : NONE)),
  ];

  function draw() {
    const pooled = levelsState.by === "party";
    const loose = DOCUMENTS.filter((one) => !one.party || !one.sentences.length);
    const items = pooled ? [...PARTIES, ...loose] : DOCUMENTS.filter(inScope(levelsState.scope));
    items.sort((a, b) => (b.levels?.mean?.value ?? 0) - (a.levels?.mean?.value ?? 0));
    menu.hidden = pooled;
    const columns = ["", t("figures.sentences"), t("levels.mean"), t("interval_name"), ...LEVELS];
    fill(
      body,
      firstFew(items, ROWS_AT_FIRST, (shown) => h("ol.rows", {}, head, shown.map(row))),
      numbers(columns, () => items.map(tableRow)),
    );
  }

  const { select, toggle } = controlsFor(levelsState, draw);
  const groupings = ["party", "manifesto"].map((by) => [by, t(`by.${by}`)]);
  fill(menu, scopeMenu(select, DOCUMENTS, false));
  draw();
  const controls = h("div.controls", {}, canPool && toggle("by", t("levels.by"), groupings), menu);
  return section("levels", levelLegend([...LEVELS].reverse()), controls, body);
}

function timeSection() {
  const dated = DOCUMENTS.filter(
    (one) => one.levels?.mean && Number.isFinite(Number(one.year ?? NaN)),
  );
  if (distinct(dated.map((one) => one.year)).length < 2) return null;
  const point = ({ name, year, levels }) => ({ name, year: Number(year), ...levels.mean });
  const series = [...groupBy(dated, (one) => one.partyName ?? one.name)]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([name, own], number) => ({
      name,
      number,
      points: own.map(point).sort((a, b) => a.year - b.year),
    }));
  const longest = series.slice(0, LINES_AT_FIRST).filter((line, n) => !n || line.points.length > 1);
  const atFirst = series.length <= SERIES_COLOURS.length ? series : longest;
  timeState.shown ??= new Set(atFirst.map((line) => line.name));
  const chart = h("div");

  function draw() {
    const shown = series.filter((line) => timeState.shown.has(line.name));
    fill(chart, shown.length > 0 && lineChart(shown, chart.clientWidth || 900));
  }

  const chip = ({ name, number }) => {
    const onchange = () => {
      if (!timeState.shown.delete(name)) timeState.shown.add(name);
      draw();
    };
    const box = h("input", { type: "checkbox", checked: timeState.shown.has(name), onchange });
    return h("label", {}, box, svg("svg", { viewBox: "-7 -7 14 14" }, seriesMarker(number)), name);
  };
  const chips = h("div.chips", { role: "group", "aria-label": t("by.party") }, series.map(chip));
  const element = section("time", chips, h("p.axis-title", {}, t("time.axis")), chart);
  // The chart is drawn at its real width, so that its text keeps its size on a phone.
  new ResizeObserver(draw).observe(chips);
  draw();
  const tableRow = (one) => [one.name, fixed(one.value, 2), interval(one, 2) ?? NONE];
  const rows = () => series.flatMap((line) => line.points.map(tableRow));
  element.append(numbers(["", t("levels.mean"), t("interval_name")], rows));
  return element;
}

/** Each theme's share and mean specificity over several manifestos. */
function pooledThemes(manifestos) {
  const entries = manifestos.flatMap((one) => Object.entries(one.themes));
  const total = sum(entries.map(([, theme]) => theme.sentences));
  return [...groupBy(entries, ([code]) => code)].map(([code, found]) => {
    const all = found.map(([, theme]) => theme);
    const scored = all.filter((theme) => theme.specificity !== null);
    const count = (themes) => sum(themes.map((theme) => theme.sentences));
    const points = sum(scored.map((theme) => theme.sentences * theme.specificity));
    const specificity = scored.length ? points / count(scored) : null;
    return { code, sentences: count(all), share: count(all) / total, specificity };
  });
}

function themesSection() {
  const manifestos = DOCUMENTS.filter((one) =>
    Object.keys(one.themes).some((code) => code !== "000"),
  );
  if (!manifestos.length) return null;
  const body = h("div");

  function draw() {
    const { scope, order } = themesState;
    const themes = pooledThemes(manifestos.filter(inScope(scope))).filter(
      ({ code }) => code !== "000",
    );
    themes.sort((a, b) => b[order] - a[order] || b.specificity - a.specificity);
    const widest = Math.max(...themes.map((theme) => theme.share));
    const row = ({ code, sentences, share, specificity }) => {
      const onclick = () => showText({ scope, theme: code });
      const name = SENTENCES.length
        ? h("button.link", { type: "button", onclick }, themeName(code))
        : themeName(code);
      return h(
        "li.row",
        {},
        h(
          "span.name",
          {},
          name,
          Number.isInteger(sentences) && h("small", {}, t("sentences", { n: sentences })),
        ),
        h("span.track", {}, h("span.bar", { style: `width: ${(100 * share) / widest}%` })),
        h("span.value", {}, percent(share, 1)),
        specificity === null ? h("span") : dotOnScale({ value: specificity }, SPECIFICITY),
        h("span.value", {}, h("b", {}, fixed(specificity, 1))),
      );
    };
    const head = h(
      "li.row.head",
      {},
      h("span.name"),
      h("span", {}, t("themes.share")),
      h("span"),
      h("span", {}, t("themes.specificity"), scaleLabels(SPECIFICITY, 0)),
      h("span"),
    );
    fill(
      body,
      firstFew(themes, ROWS_AT_FIRST, (shown) => h("ol.rows.themes", {}, head, shown.map(row))),
    );
  }

  const { select, toggle } = controlsFor(themesState, draw);
  const orders = ["share", "specificity"].map((order) => [order, t(`themes.by_${order}`)]);
  draw();
  const controls = h(
    "div.controls",
    {},
    scopeMenu(select, manifestos, true),
    toggle("order", t("order"), orders),
  );
  return section("themes", controls, body);
}

const digitsOf = (measure) => (measure === "rile" ? 1 : 2);

function showPosition({ name, position }) {
  const measured = (measure) => {
    const [estimate, digits] = [position[measure], digitsOf(measure)];
    const range = interval(estimate, digits);
    return [
      t(`positions.${measure}`),
      estimate && fixed(estimate.value, digits) + (range ? ` (${range})` : ""),
    ];
  };
  const pulling = (side) =>
    position.pulls
      .filter(({ pull }) => pull * side > 0)
      .map(({ theme }) => h("div", {}, themeName(theme)));
  const [left, right] = [pulling(-1), pulling(1)];
  showDetail(
    t("positions.link"),
    name,
    facts([
      ...MEASURES.map(measured),
      [t("positions.pull_left"), left.length > 0 && left],
      [t("positions.pull_right"), right.length > 0 && right],
      [
        t("positions.predicted"),
        position.predicted_share !== null && percent(position.predicted_share),
      ],
    ]),
    position.note && h("p.note", { lang: "en" }, position.note),
  );
}

function positionsSection() {
  const manifestos = DOCUMENTS.filter((one) => one.position);
  const measures = MEASURES.filter((name) => manifestos.some((one) => one.position[name]));
  if (!measures.length) return null;
  positionsState.measure ??= measures[0];
  // Cutting a list that runs from left to right would hide the right, so a long one starts
  // with the latest election instead.
  const latest = new Map(scopeOptions(manifestos, false)).get(t("by.year")).at(-1);
  positionsState.scope ??= (manifestos.length > POSITIONS_AT_FIRST && latest?.[0]) || "";
  const body = h("div");

  function draw() {
    const { scope, measure } = positionsState;
    const items = manifestos.filter(inScope(scope));
    const value = (one) => one.position[measure]?.value ?? Number.MAX_VALUE;
    items.sort((one, other) => value(one) - value(other));
    const scale =
      measure === "rile" ? { least: -100, most: 100, ticks: [-100, -50, 0, 50, 100] } : POSITION;
    const row = (one) => {
      const [estimate, onclick] = [one.position[measure], () => showPosition(one)];
      const size = sum(Object.values(one.themes).map((theme) => theme.sentences));
      return h(
        "li.row",
        {},
        h(
          "span.name",
          {},
          h("button.link", { type: "button", onclick }, one.name),
          size > 1 && h("small", {}, t("sentences", { n: size })),
        ),
        estimate ? dotOnScale(estimate, scale) : h("span.missing", {}, t("positions.missing")),
        estimateValue(estimate, digitsOf(measure)),
      );
    };
    const ends = h(
      "span.ends",
      {},
      h("b", {}, t("positions.left")),
      h("b", {}, t("positions.right")),
    );
    const axis = h("span", {}, ends, scaleLabels(scale, measure === "rile" ? 0 : 2));
    const head = h("li.row.head", {}, h("span.name"), axis, h("span.value"));
    fill(body, h("ol.rows.positions", {}, head, items.map(row)));
  }

  const { select, toggle } = controlsFor(positionsState, draw);
  const names = measures.map((name) => [name, t(`positions.${name}`)]);
  draw();
  const controls = h(
    "div.controls",
    {},
    toggle("measure", t("positions.measure"), names),
    scopeMenu(select, manifestos, false),
  );
  return section("positions", controls, body);
}

function manifestosPart() {
  // A summary that comes with sentences may well be of those same sentences.
  const counted = DOCUMENTS.filter((one) => one.sentences.length || !SENTENCES.length);
  const summaries = distinct(counted.map((one) => one.levels));
  const scored = sum(summaries.map((levels) => levels.sentences));
  const shareOf = (levels) =>
    percent(
      sum(summaries.map((one) => one.sentences * sum(levels.map((n) => one.shares[n - 1])))) /
        scored,
    );
  const years = distinct(DOCUMENTS.map((one) => one.year)).sort();
  const period = { first: years[0], last: years.at(-1), n: years.length };
  const counts = [[whole(DOCUMENTS.length), t("figures.manifestos", { n: DOCUMENTS.length })]];
  if (scored) {
    counts.push(
      [whole(scored), t("figures.sentences")],
      [shareOf(LEVELS.slice(1)), t("figures.pledges")],
      [shareOf([7]), t("figures.detailed")],
    );
  }
  return {
    standfirst: [t("standfirst.manifestos"), years.length > 0 && t("standfirst.years", period)],
    figures: counts,
    sections: [
      levelsSection(),
      timeSection(),
      themesSection(),
      positionsSection(),
      pledgesSection(),
      textSection(),
    ],
  };
}
