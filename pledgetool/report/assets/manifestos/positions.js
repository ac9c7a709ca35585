// Left and right, and what pulled each manifesto there.

const POSITIONS_AT_FIRST = 30;
const PULLS_AT_FIRST = 6;
const ROUGH_UNDER = 50;
const PLACED = DOCUMENTS.filter((one) => one.position);
const DIMENSIONS = ["position", "economic", "social", "rile"].filter((name) =>
  PLACED.some((one) => one.position[name]),
);

const currentDimension = () => store.choice("dimension", DIMENSIONS);
const digitsOf = (dimension) => (dimension === "rile" ? 1 : 2);
const isRough = ({ position }) => position.sentences !== null && position.sentences < ROUGH_UNDER;

function drawPositions() {
  // Cutting a list that runs from left to right would hide the right, so a long one starts
  // with each party's latest instead.
  const { manifestos, controls } = chosenManifestos(PLACED, POSITIONS_AT_FIRST);
  const dimension = currentDimension();
  const [ticks, digits] = [
    dimension === "rile" ? [-100, -50, 0, 50, 100] : [0, 0.25, 0.5, 0.75, 1],
    digitsOf(dimension),
  ];
  const rows = manifestos.map((one) => {
    const { sentences, [dimension]: estimate } = one.position;
    const group = !estimate
      ? t("positions.missing")
      : isRough(one) && t("positions.rough", { few: ROUGH_UNDER });
    return {
      ...one,
      estimate,
      group,
      to: { open: one.name },
      detail: sentences ? t("sentences", { n: sentences }) : null,
    };
  });
  rows.sort(
    (a, b) =>
      !a.estimate - !b.estimate || !!a.group - !!b.group || a.estimate?.value - b.estimate?.value,
  );
  const record = (one) =>
    Object.assign(
      { ...identityRecord(one), sentences: one.position.sentences },
      ...DIMENSIONS.map((name) => estimateRecord(name, one.position[name])),
    );
  const tickName = (tick) =>
    t(`positions.ticks.${ticks.indexOf(tick)}`, { value: whole(tick).replace("-", "−") });
  return {
    controls: [
      toggle("dimension", t("positions.measure"), DIMENSIONS, (name) => t(`positions.${name}`)),
      controls,
    ],
    results: rowChart({
      name: "positions",
      title: t(`positions.chart.${dimension}`),
      about: t(`positions.about.${dimension}`),
      rows,
      atFirst: Infinity,
      records: () => rows.map(record),
      panels: [
        {
          ticks,
          tickName,
          marks: (row) =>
            dot(row.estimate ?? {}, ticks, { hollow: isRough(row), centre: ticks[2] }),
          value: (row) => fixed(row.estimate?.value, digits),
          range: (row) => interval(row.estimate, digits),
        },
      ],
    }),
  };
}

/** RILE is a plain count, so a theme's pull on it is its share of the sentences. */
function pullsOn({ position, themes }, dimension) {
  const total = sum(Object.values(themes).map((theme) => theme.sentences));
  const pulls =
    dimension === "rile"
      ? Object.entries(themes).map(([theme, { sentences }]) => ({
          theme,
          pull: (100 * (DATA.manifestos.rile[theme] ?? 0) * sentences) / total,
        }))
      : position.pulls.map((one) => ({ theme: one.theme, pull: one[dimension] }));
  return pulls
    .filter(({ pull }) => Math.abs(pull) >= 0.0005)
    .sort((a, b) => Math.abs(b.pull) - Math.abs(a.pull));
}

function pullItem(manifesto, dimension, strongest) {
  return ({ theme, pull }) => {
    const own = manifesto.sentences.filter((one) => one.theme === theme);
    const samples = (manifesto.samples[theme] ?? []).map((place) => manifesto.sentences[place]);
    const all = { ...inContext(manifesto, 0), sentence: "", theme };
    return h(
      "li",
      {},
      h(
        "p.pull",
        {},
        h("b", {}, themeName(theme)),
        h("span", {}, signed(pull, dimension === "rile" ? 1 : 3)),
      ),
      svg(
        "svg",
        { height: MARK_HEIGHT, "aria-hidden": "true" },
        gridLines([-1, 0, 1], 0),
        span(50, 50 + (50 * pull) / strongest, 12, { fill: COLOURS.accent }),
      ),
      samples.map((one) => pledgeQuote({ ...one, language: manifesto.language })),
      own.length > 0 && notes(link(all, t("positions.sentences", { n: own.length }))),
    );
  };
}

function positionPanel(name) {
  const manifesto = PLACED.find((one) => one.name === name);
  if (!manifesto) return null;
  const [{ position }, dimension] = [manifesto, currentDimension()];
  const [estimate, digits, pulls] = [
    position[dimension],
    digitsOf(dimension),
    pullsOn(manifesto, dimension),
  ];
  const side = (sign, key) => {
    const own = pulls.filter(({ pull }) => pull * sign > 0);
    const others = own.slice(PULLS_AT_FIRST);
    return (
      own.length > 0 && [
        h("h3", {}, t(key)),
        h(
          "ol.pulls",
          {},
          own.slice(0, PULLS_AT_FIRST).map(pullItem(manifesto, dimension, Math.abs(pulls[0].pull))),
        ),
        others.length > 0 &&
          note(
            t("positions.others", {
              n: others.length,
              pull: signed(sum(others.map(({ pull }) => pull)), digits + 1),
            }),
          ),
      ]
    );
  };
  const record = ({ theme, pull }) => ({
    ...identityRecord(manifesto),
    dimension: coded(dimension, t(`positions.${dimension}`)),
    theme,
    theme_name: themeName(theme),
    sentences: manifesto.themes[theme]?.sentences,
    pull: rounded(pull),
  });
  return {
    kicker: t(`positions.chart.${dimension}`),
    title: name,
    content: [
      estimate
        ? figures([
            [
              fixed(estimate.value, digits),
              interval(estimate, digits) &&
                t("named", { name: t("interval_name"), value: interval(estimate, digits) }),
            ],
          ])
        : h("p", {}, t("positions.missing")),
      isRough(manifesto) && h("p.warning", {}, t("positions.rough", { few: ROUGH_UNDER })),
      estimate &&
        note(
          t(
            !pulls.length
              ? "positions.no_pulls"
              : dimension === "rile"
                ? "positions.rile_pulls"
                : "positions.pulls",
          ),
        ),
      estimate && [side(-1, "positions.pull_left"), side(1, "positions.pull_right")],
      pulls.length > 0 &&
        tools(csvButton(`${name} ${t(`positions.${dimension}`)}`, () => pulls.map(record))),
      facts([
        [
          t("positions.predicted"),
          position.predicted_share !== null && percent(position.predicted_share),
        ],
        [
          t("positions.left_out"),
          position.left_out > 0 && t("sentences", { n: position.left_out }),
        ],
        [t("positions.variant"), position.variant],
      ]),
      language() === "en" && position.note && note(position.note),
    ],
  };
}

if (DIMENSIONS.length)
  VIEWS.push({ name: "positions", part: "manifestos", draw: drawPositions, panel: positionPanel });
