// The manifestos' own words, sentence by sentence.

const SENTENCES_ON_A_PAGE = 60;
const WITH_TEXT = DOCUMENTS.filter((one) => one.sentences.length);
const SENTENCES = WITH_TEXT.flatMap((one) => one.sentences);

const isHeading = (one) => one.unit === "heading";

function whyUnscored({ reason }) {
  return joined([t("text.unscored"), t(`text.reason.${reason}`) ?? reason], ": ");
}

function sentenceItem(search, chosen, isFiltered) {
  return (one) => {
    const { manifesto, level, theme } = one;
    const isChosen = one === chosen && { class: "chosen", tabindex: -1 };
    const words = h(
      "p.words",
      { lang: manifesto.language },
      isFiltered && one.lead_in && h("span.lead-in", {}, search.marked(one.lead_in), " "),
      h(`span.shade-${level ?? "none"}`, {}, search.marked(one.text)),
    );
    const address =
      !store.printing &&
      link(inContext(manifesto, one.place), t(isFiltered ? "text.context" : "text.link_here"));
    return h(
      "li",
      { ...isChosen, "data-unit": ["heading", "bullet"].includes(one.unit) && one.unit },
      isHeading(one) ? h("span") : levelBadge(level),
      words,
      !isHeading(one) &&
        notes(
          level ? t("score", { score: fixed(one.score, 1) }) : whyUnscored(one),
          one.subject ? subjectName(one.subject) : theme && theme !== NO_THEME && themeName(theme),
          pageName(one.page),
          address,
        ),
    );
  };
}

function sentenceRecord(one) {
  const { text, lead_in, level, score, theme, page } = one;
  return {
    ...identityRecord(one.manifesto),
    lead_in,
    text,
    level,
    specificity: score,
    subject: coded(one.subject, subjectName(one.subject)),
    theme,
    theme_name: theme && themeName(theme),
    page,
  };
}

function drawText() {
  const { manifestos, controls } = chosenManifestos(WITH_TEXT);
  const single = manifestos.find((one) => one.name === store.get("manifesto"));
  const [search, theme] = [searchFor(store.get("q")), store.get("theme")];
  const level = store.choice("level", ["", ...PLEDGE_LEVELS.map(String), "none"]);
  const isFiltered = Boolean(search.active || level || theme || store.get("subject"));
  const hasLevel = (one) => (level === "none" ? one.level == null : !level || one.level >= level);
  const wanted = (one) =>
    !isHeading(one) &&
    hasLevel(one) &&
    (!theme || one.theme === theme) &&
    hasChosenSubject(one) &&
    search.matches(one, pledgeWords);
  const all = (single ? [single] : manifestos).flatMap((one) => one.sentences);
  const found = isFiltered ? all.filter(wanted) : all;
  const chosen = single?.sentences[store.get("sentence") - 1];
  const pages = paged(found, SENTENCES_ON_A_PAGE, { showing: found.indexOf(chosen) });
  const part = ([{ name }, own]) => [
    h("h3", {}, name),
    h("ol", {}, own.map(sentenceItem(search, chosen, isFiltered))),
  ];
  const themes = distinct(SENTENCES.map((one) => one.theme)).sort((a, b) =>
    BY_NAME(themeName(a), themeName(b)),
  );
  const atLeast = (one) =>
    one === "none" ? t("text.unscored") : t("text.at_least", { level: one, name: levelName(one) });
  const records = () => found.filter((one) => !isHeading(one)).map(sentenceRecord);
  return {
    controls: [
      searchBox("q", t("text.search"), t("pledges.example")),
      controls,
      filter(
        "manifesto",
        t("by.manifesto"),
        manifestos.map((one) => one.name),
        String,
        single?.name ?? "",
      ),
      filter("level", t("text.level"), [...PLEDGE_LEVELS.map(String), "none"], atLeast, level),
      subjectControl(SENTENCES),
      filter("theme", t("topics.theme"), themes, themeName),
    ],
    results: [
      pages.bar(found.length > 0 && tools(csvButton(t("text.link"), records))),
      h("div.text", {}, [...Map.groupBy(pages.shown, (one) => one.manifesto)].map(part)),
      pages.isPaged && pages.bar(),
    ],
  };
}

if (SENTENCES.length) VIEWS.push({ name: "text", part: "manifestos", draw: drawText });
