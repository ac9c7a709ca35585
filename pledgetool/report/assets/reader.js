// The manifestos' own words: the most specific pledges, and the full text.

const SENTENCES_ON_A_PAGE = 60;
const pledgesState = { scope: "", theme: "" };
const textState = { scope: "", query: "", level: "", theme: "", page: 0 };

function readSentence([text, level, score, theme, page, unit, leadIn, reason], manifesto) {
  return { text, level, score, theme, page, unit, leadIn, reason, manifesto };
}

const DOCUMENTS = DATA.manifestos.documents;
const SENTENCES = DOCUMENTS.flatMap((manifesto) =>
  manifesto.sentences.map((fields) => readSentence(fields, manifesto)),
);

// A manifesto goes by its party and year, with its id where those do not tell it from another.
const SEVERAL_COUNTRIES = distinct(DOCUMENTS.map((one) => one.country)).length > 1;
for (const [number, one] of DOCUMENTS.entries()) {
  one.scope = `number:${number}`;
  one.partyName =
    one.party && (SEVERAL_COUNTRIES && one.country ? `${one.party} (${one.country})` : one.party);
  one.name = [one.partyName ?? one.doc_id, one.year].filter(Boolean).join(" ") || NONE;
  if (!one.party && one.doc_id?.includes(one.year)) one.name = one.doc_id;
}
for (const [name, namesakes] of groupBy(DOCUMENTS, (one) => one.name)) {
  if (namesakes.length > 1)
    for (const one of namesakes) one.name = `${name} (${one.doc_id ?? NONE})`;
}

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return groups;
}

const byName = (one, other) => one.localeCompare(other, "en", { numeric: true });
const themeName = (code) => t(`theme.${code}`) ?? DATA.manifestos.themes[code];

/** The choices of a menu of manifestos: all, a party's, an election's or, if `singly`, one. */
function scopeOptions(manifestos, singly) {
  const choices = (field) => {
    const values = distinct(manifestos.map((one) => one[field])).sort(byName);
    const isUseful = values.length > 1 && values.length < manifestos.length;
    return isUseful ? values.map((value) => [`${field}:${value}`, value]) : [];
  };
  const each = manifestos.map((one) => [one.scope, one.name]);
  return [
    ["", t("all_manifestos")],
    [t("by.party"), choices("partyName")],
    [t("by.year"), choices("year")],
    [t("by.manifesto"), singly ? each.sort((a, b) => byName(a[1], b[1])) : []],
  ];
}

function inScope(scope) {
  const [, field, value] = scope.match(/^(\w+):(.*)$/s) ?? [];
  if (field === "number") return (manifesto) => manifesto === DOCUMENTS[value];
  return (manifesto) => !field || manifesto[field] === value;
}

/** No menu where there is nothing to choose. */
function scopeMenu(select, manifestos, singly) {
  const options = scopeOptions(manifestos, singly);
  const hasChoice = manifestos.length > 1 && options.slice(1).some(([, group]) => group.length);
  return hasChoice && select("scope", t("manifestos"), options);
}

function themeMenu(select) {
  const themes = distinct(SENTENCES.map((one) => one.theme)).map((code) => [code, themeName(code)]);
  themes.sort((a, b) => byName(a[1], b[1]));
  return themes.length > 0 && select("theme", t("themes.theme"), [["", t("any")], ...themes]);
}

function sentenceNotes({ score, theme, page, reason }) {
  return [
    score == null
      ? [t("text.unscored"), reason].filter(Boolean).join(": ")
      : t("score", { score: fixed(score, 1) }),
    theme && theme !== "000" && themeName(theme),
    page && t("page", { page }),
  ].filter(Boolean);
}

function pledgesSection() {
  const pledges = SENTENCES.filter((one) => one.level > 1 && one.unit !== "heading");
  if (!pledges.length) return null;
  pledges.sort((one, other) => other.score - one.score);
  const body = h("div");
  const item = (one) =>
    h(
      "li",
      {},
      levelBadge(one.level, { title: t(`level.${one.level}.name`) }),
      h("blockquote", {}, one.leadIn && h("span.lead-in", {}, `${one.leadIn} `), one.text),
      h(
        "p.notes",
        {},
        h("b", {}, one.manifesto.name),
        sentenceNotes(one).map((note) => h("span", {}, note)),
        h("button.link", { type: "button", onclick: () => showInContext(one) }, t("text.context")),
      ),
    );

  function draw() {
    const [wanted, seen] = [inScope(pledgesState.scope), new Set()];
    const found = pledges.filter(({ manifesto, theme, text }) => {
      if (!wanted(manifesto) || !["", theme].includes(pledgesState.theme)) return false;
      // A summary page often repeats a pledge word for word.
      const isRepeat = seen.has(manifesto.scope + text);
      seen.add(manifesto.scope + text);
      return !isRepeat;
    });
    fill(
      body,
      firstFew(found, 10, (shown) => h("ol.pledges", {}, shown.map(item))),
    );
  }

  const { select } = controlsFor(pledgesState, draw);
  const manifestos = distinct(pledges.map((one) => one.manifesto));
  draw();
  return section(
    "pledges",
    h("div.controls", {}, scopeMenu(select, manifestos, true), themeMenu(select)),
    body,
  );
}

function highlighted(text, terms) {
  if (!terms.length) return text;
  const literal = (word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("'", "['‘’]");
  const pieces = text.split(new RegExp(`(${terms.map(literal).join("|")})`, "i"));
  return pieces.map((piece, place) => (place % 2 ? h("mark", {}, piece) : piece));
}

function matchingSentences({ scope, query, level, theme }) {
  const [wanted, terms] = [inScope(scope), searchTerms(query)];
  return SENTENCES.filter((one) => {
    if (!wanted(one.manifesto) || (theme && one.theme !== theme)) return false;
    if (level === "none" ? one.level != null : level && !(one.level >= Number(level))) return false;
    if (terms.length) one.words ??= searchable(one.text);
    return terms.every((word) => one.words.includes(word));
  });
}

/** Draws the full text again with these filters, and goes to it. */
function showText(filters, chosen) {
  Object.assign(textState, { scope: "", query: "", level: "", theme: "", page: 0 }, filters);
  document.getElementById("text").replaceWith(textSection(chosen));
  const target = document.querySelector(chosen ? "#text .chosen" : "#text");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: chosen ? "center" : "start" });
}

function showInContext(sentence) {
  const { scope } = sentence.manifesto;
  const place = SENTENCES.filter((one) => one.manifesto === sentence.manifesto).indexOf(sentence);
  showText({ scope, page: Math.floor(place / SENTENCES_ON_A_PAGE) }, sentence);
}

function textSection(chosen) {
  if (!SENTENCES.length) return null;
  const body = h("div.text");
  const pages = pager(textState, draw);

  function draw() {
    const terms = searchTerms(textState.query);
    const isFiltered = Boolean(terms.length || textState.level || textState.theme);
    const line = (one) =>
      h(
        "li",
        {
          class: one === chosen && "chosen",
          "data-unit": ["heading", "bullet"].includes(one.unit) && one.unit,
        },
        levelBadge(one.level, {
          title: one.level ? t(`level.${one.level}.name`) : t("text.unscored"),
        }),
        h(
          "p.words",
          {},
          isFiltered && one.leadIn && h("span.lead-in", {}, `${one.leadIn} `),
          h(`span.shade-${one.level ?? "none"}`, {}, highlighted(one.text, terms)),
        ),
        h(
          "p.notes",
          {},
          sentenceNotes(one).map((note) => h("span", {}, note)),
          isFiltered &&
            h(
              "button.link",
              { type: "button", onclick: () => showInContext(one) },
              t("text.context"),
            ),
        ),
      );
    const shown = pages.slice(matchingSentences(textState), SENTENCES_ON_A_PAGE);
    const groups = [...groupBy(shown, (one) => one.manifesto)];
    fill(
      body,
      groups.map(([{ name }, own]) => [h("h3", {}, name), h("ol", {}, own.map(line))]),
    );
  }

  const { search, select } = controlsFor(textState, () => {
    textState.page = 0;
    draw();
  });
  const atLeast = (level) => [
    String(level),
    t("text.at_least", { level, name: t(`level.${level}.name`) }),
  ];
  const levels = [["", t("any")], ...LEVELS.slice(1).map(atLeast), ["none", t("text.unscored")]];
  draw();
  return section(
    "text",
    levelLegend(LEVELS),
    h(
      "div.controls",
      {},
      search("query", t("text.search")),
      scopeMenu(
        select,
        DOCUMENTS.filter((one) => one.sentences.length),
        true,
      ),
      select("level", t("text.level"), levels),
      themeMenu(select),
    ),
    pages.status,
    body,
    pages.element,
  );
}
