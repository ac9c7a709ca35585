// The manifestos, and the choice of party and election that all their views share.

const DOCUMENTS = DATA.manifestos.documents;
const LEVELS = [1, 2, 3, 4, 5, 6, 7];
/** Fill and ink. Levels darken as they rise, so they keep their order without colour. */
const LEVEL_COLOURS = [
  ["#e6e3dc", "#4a5158"],
  ["#d3ead9", "#1c2127"],
  ["#a5d6c0", "#1c2127"],
  ["#6dbcae", "#1c2127"],
  ["#2a7f8c", "#fff"],
  ["#1c5577", "#fff"],
  ["#15284f", "#fff"],
];

function readSentence(
  [text, level, score, theme, subject, page, unit, lead_in, reason],
  manifesto,
  place,
) {
  return { text, level, score, theme, subject, page, unit, lead_in, reason, manifesto, place };
}

// A manifesto goes by its party and year, with its id where those do not tell it from another.
const SEVERAL_COUNTRIES = distinct(DOCUMENTS.map((one) => one.country)).length > 1;
const partyNameOf = ({ party, country }) =>
  party && (SEVERAL_COUNTRIES && country ? `${party} (${country})` : party);
for (const one of DOCUMENTS) {
  one.maker = partyNameOf(one) ?? one.doc_id ?? NONE;
  one.name = one.maker.includes(one.year) ? one.maker : joined([one.maker, one.year], " ");
  one.sentences = one.sentences.map((fields, place) => readSentence(fields, one, place));
  for (const pledge of one.pledges ?? [])
    Object.assign(pledge, { manifesto: one, language: one.language });
}
for (const [name, namesakes] of Map.groupBy(DOCUMENTS, (one) => one.name)) {
  const ids = distinct(namesakes.map((one) => one.doc_id));
  if (namesakes.length > 1)
    namesakes.forEach(
      (one, n) => (one.name = `${name} (${ids.length === namesakes.length ? one.doc_id : n + 1})`),
    );
}

const yearsOf = (manifestos) => distinct(manifestos.map((one) => one.year)).sort(BY_NAME);
const themeName = (code) => t(`theme.${code}`) ?? DATA.manifestos.themes[code];
const levelName = (level) => t(`level.${level}.name`);

/**
 * The manifestos of the chosen party and election, with the menus that choose them.
 * Where there are more than `most`, each party's latest stands in for no choice.
 */
function chosenManifestos(manifestos, most = Infinity) {
  const [makers, years] = [
    distinct(manifestos.map((one) => one.maker)).sort(BY_NAME),
    yearsOf(manifestos),
  ];
  const maker = store.choice("party", ["", ...makers]);
  const own = manifestos.filter((one) => !maker || one.maker === maker);
  const latest = new Map(
    [...Map.groupBy(own, (one) => one.maker)].map(([name, its]) => [name, yearsOf(its).at(-1)]),
  );
  const groups = own.length > most ? ["latest", "all"] : ["all", "latest"];
  const year = store.choice("year", [...groups, ...years]);
  const options = [["all", t("any")], ["latest", t("latest")], ...years.map((one) => [one, one])];
  const isChosen = (one) =>
    year === "all" ||
    (year === "latest" ? !one.year || one.year === latest.get(one.maker) : one.year === year);
  return {
    manifestos: own.filter(isChosen),
    controls: [
      filter("party", t("by.maker"), makers, String, maker),
      years.length > 1 && select("year", t("by.year"), options, year),
    ],
  };
}

const identityRecord = ({ doc_id, party, year }) => ({ doc_id, party, year });

function estimateRecord(name, estimate) {
  const { value, low, high } = estimate ?? {};
  return { [name]: rounded(value), [`${name}_low`]: rounded(low), [`${name}_high`]: rounded(high) };
}

function levelBadge(level) {
  const [background, color] = LEVEL_COLOURS[level - 1] ?? [];
  const look = level
    ? { style: `background: ${background}; color: ${color}`, title: levelName(level) }
    : {};
  return h(level ? "span.badge" : "span.badge.unscored", look, level ?? NONE);
}

/** The full text at a sentence, with nothing filtered out around it. */
function inContext(manifesto, place) {
  const unfiltered = { q: "", level: "", theme: "", subject: "", party: "", year: "" };
  return { view: "text", manifesto: manifesto.name, sentence: String(place + 1), ...unfiltered };
}

const sizeOf = ({ levels }) => (levels ? levels.sentences + levels.unscored : 0);

PARTS.manifestos = {
  source: () => t("pledges.source"),
  standfirst() {
    const years = yearsOf(DOCUMENTS);
    return [
      t("standfirst.manifestos"),
      years.length > 0 &&
        t("standfirst.years", { first: years[0], last: years.at(-1), n: years.length }),
    ];
  },
  figures() {
    // A summary that comes with sentences may well be of those same sentences.
    const read = DOCUMENTS.filter((one) => one.sentences.length);
    const sentences = sum((read.length ? read : DOCUMENTS).map(sizeOf));
    const pledges = DOCUMENTS.flatMap((one) => one.pledges ?? []);
    return [
      DOCUMENTS.length > 0 && [
        whole(DOCUMENTS.length),
        t("figures.manifestos", { n: DOCUMENTS.length }),
      ],
      sentences > 0 && [whole(sentences), t("figures.sentences")],
      pledges.length > 0 && [whole(pledges.length), t("figures.pledges")],
      pledges.length > 0 && [
        percent(pledges.filter((one) => one.amounts || one.deadline).length / pledges.length),
        t("figures.detailed"),
      ],
    ];
  },
  limits: () => t("method.manifestos"),
};
