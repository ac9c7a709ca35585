// How many pledges each party makes and how specific they are, apart from how much it argues.

const FEW_TO_RANK = 30;
const PLEDGE_LEVELS = LEVELS.slice(1);
const SCORED = DOCUMENTS.filter((one) => one.levels || one.pledges);

/** `size` is the number of sentences that a measure rests on. */
const MEASURES = {
  specific: { of: (one) => one.pledge_level, size: (one) => one.pledge_level?.sentences ?? 0 },
  testable: { of: (one) => one.testable != null && { value: one.testable }, size: () => Infinity },
  argument: {
    of: (one) => one.levels?.mean && { value: one.levels.shares[0] },
    size: (one) => one.levels?.sentences ?? 0,
  },
  mean: { of: (one) => one.levels?.mean, size: (one) => one.levels?.sentences ?? 0 },
};

const canRank = (one, measure) =>
  Boolean(MEASURES[measure].of(one)) && MEASURES[measure].size(one) >= FEW_TO_RANK;

for (const one of DOCUMENTS) one.testable = one.pledges?.length;
const PARTIES = DATA.manifestos.parties.map((party) => {
  const own = DOCUMENTS.filter((one) => one.maker === partyNameOf(party) && one.sentences.length);
  const testable = own.every((one) => one.pledges) ? sum(own.map((one) => one.testable)) : null;
  return { ...party, name: partyNameOf(party), testable, manifestos: own.length };
});

/** Those with too little to rank come last, by name. */
function ranking(items, measure) {
  const value = (one) => MEASURES[measure].of(one).value;
  const rows = items.map((one) => {
    const size =
      one.levels &&
      t(one.levels.unscored ? "levels.unscored" : "sentences", {
        n: one.levels.sentences,
        unscored: one.levels.unscored,
      });
    const detail = joined([one.manifestos && t("levels.manifestos", { n: one.manifestos }), size]);
    return {
      ...one,
      detail,
      group: !canRank(one, measure) && t("levels.too_few", { few: FEW_TO_RANK }),
    };
  });
  return rows.sort(
    (a, b) => !!a.group - !!b.group || (a.group ? BY_NAME(a.name, b.name) : value(b) - value(a)),
  );
}

/** On the whole scale, the intervals would hide behind their dots. */
function estimatePanel(measure, rows) {
  const { of } = MEASURES[measure];
  const ends = distinct(rows.map(of)).flatMap(({ value, low, high }) => [
    low ?? value,
    high ?? value,
  ]);
  const ticks = ends.length ? roundTicks(Math.min(...ends), Math.max(...ends), 3) : PLEDGE_LEVELS;
  return {
    label: t(`levels.panel.${measure}`),
    ticks,
    marks: (one) => dot(of(one) ?? {}, ticks, { hollow: !canRank(one, measure) }),
    value: (one) => fixed(of(one)?.value, 2),
    range: (one) => interval(of(one), 2),
  };
}

function levelsRecord(one) {
  return {
    ...identityRecord(one),
    sentences: one.levels?.sentences,
    unscored: one.levels?.unscored,
    testable_pledges: one.testable,
    pledge_sentences: one.pledge_level?.sentences,
    ...estimateRecord("pledge_level", one.pledge_level),
    ...estimateRecord("mean", one.levels?.mean),
    ...Object.fromEntries(
      LEVELS.map((level) => [`share_${level}`, one.levels?.mean && one.levels.shares[level - 1]]),
    ),
  };
}

function rankingChart(rows, measure) {
  const most = Math.max(...rows.map((one) => one.testable ?? 0));
  const argument = (one) => MEASURES.argument.of(one)?.value;
  const panels = [
    rows.some((one) => one.testable != null) && {
      label: t("levels.panel.testable"),
      marks: (one) => bar(one.testable ?? 0, most),
      value: (one) => (one.testable == null ? NONE : whole(one.testable)),
    },
    estimatePanel("specific", rows),
    {
      label: t("levels.panel.argument"),
      marks: (one) => [bar(1, 1, "#efede6"), bar(argument(one) ?? 0, 1, COLOURS.grey)],
      value: (one) => (argument(one) == null ? NONE : percent(argument(one))),
    },
  ];
  return rowChart({
    name: "ranking",
    title: t(`levels.ranked.${measure}`),
    about: t("levels.about"),
    rows,
    panels: panels.filter(Boolean),
    records: () => rows.map(levelsRecord),
  });
}

function levelsChart(rows) {
  // The most specific pledges come first, where bars are easiest to compare.
  const keys = LEVELS.toReversed().map((level) => {
    const [fill, ink] = LEVEL_COLOURS[level - 1];
    return { level, fill, ink, name: `${level} ${levelName(level)}` };
  });
  const parts = (one) =>
    one.levels?.mean
      ? keys.map((key) => ({ ...key, share: one.levels.shares[key.level - 1] }))
      : [];
  const panel = {
    label: t("levels.panel.shares"),
    marks: (one) => stack(parts(one)),
    describe: (one) =>
      parts(one)
        .map(({ name, share }) => `${name} ${percent(share)}`)
        .join(", "),
    value: (one) => fixed(one.levels?.mean?.value, 2),
    range: (one) => interval(one.levels?.mean, 2),
  };
  return rowChart({
    name: "levels",
    title: t("levels.shares"),
    about: t("levels.shares_about"),
    keys,
    rows: rows.map((row) => ({ ...row, group: null })),
    panels: [panel],
    records: () => rows.map(levelsRecord),
  });
}

function levelLegend() {
  const entry = (level) =>
    h(
      "li",
      {},
      levelBadge(level),
      h("span", {}, h("b", {}, levelName(level)), h("small", {}, t(`level.${level}.short`))),
    );
  return h("div.legend", {}, h("ul.levels", {}, LEVELS.map(entry)));
}

function drawSpecificity() {
  const { manifestos, controls } = chosenManifestos(SCORED);
  const canPool =
    PARTIES.length > 1 && PARTIES.length < SCORED.length && manifestos.length === SCORED.length;
  const groupings = !canPool
    ? ["manifesto"]
    : SCORED.length > 14
      ? ["maker", "manifesto"]
      : ["manifesto", "maker"];
  const loose = manifestos.filter((one) => !one.party || !one.sentences.length);
  const items = store.choice("by", groupings) === "maker" ? [...PARTIES, ...loose] : manifestos;
  const measures = ["specific", "testable", "argument"].filter((name) =>
    items.some(MEASURES[name].of),
  );
  const measure = store.choice("measure", measures) ?? "specific";
  const rows = ranking(items, measure);
  const languages = distinct(manifestos.map((one) => one.levels?.mean && one.language));
  return {
    lead: [levelLegend(), languages.length > 1 && h("p.warning", {}, t("levels.languages"))],
    controls: [
      toggle("measure", t("levels.rank_by"), measures, (name) => t(`levels.measure.${name}`)),
      toggle("by", t("levels.by"), groupings, (name) => t(`by.${name}`)),
      controls,
    ],
    results: rows.length
      ? [
          rankingChart(rows, measure),
          rows.some((one) => one.levels?.mean) && levelsChart(rows),
          timeChart(manifestos, measure),
        ]
      : note(t("nothing")),
  };
}

if (SCORED.length) VIEWS.push({ name: "levels", part: "manifestos", draw: drawSpecificity });
