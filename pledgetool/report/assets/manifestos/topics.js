// What the manifestos dwell on: pledges by subject, and sentences by theme.

const FEW_IN_A_THEME = 10;
const NO_THEME = "000";
const hasThemes = (one) => Object.keys(one.themes).some((code) => code !== NO_THEME);
const hasSubjects = (one) => one.pledges?.some((pledge) => pledge.subject);

function subjectsTable(manifestos) {
  const groups = new Map(manifestos.map((one) => [one, Map.groupBy(one.pledges, subjectOf)]));
  const own = (one, code) => groups.get(one).get(code) ?? [];
  const total = (code) =>
    code === "none" ? -1 : sum(manifestos.map((one) => own(one, code).length));
  const codes = distinct(manifestos.flatMap((one) => [...groups.get(one).keys()])).sort(
    (a, b) => total(b) - total(a),
  );
  const count = (one) => (code) => {
    const share = own(one, code).length / one.pledges.length;
    return h(
      "span.heat",
      { style: `--share: ${share}` },
      whole(own(one, code).length),
      h("small", {}, percent(share)),
    );
  };
  const subject = (code) => link({ view: "pledges", subject: code, q: "" }, subjectName(code));
  const record = (one, code) => ({
    ...identityRecord(one),
    subject: coded(code, subjectName(code)),
    testable_pledges: own(one, code).length,
    with_amount: own(one, code).filter((pledge) => pledge.amounts).length,
    with_deadline: own(one, code).filter((pledge) => pledge.deadline).length,
  });
  const records = () => manifestos.flatMap((one) => codes.map((code) => record(one, code)));
  const columns = [
    [t("pledges.subject"), subject],
    ...manifestos.map((one) => [one.name, count(one)]),
  ];
  return block(
    t("topics.subjects"),
    tools(csvButton(t("topics.subjects"), records)),
    note(t("topics.subjects_about")),
    dataTable("subjects", columns, codes),
  );
}

/** The mean's 95% interval, where the sentences are there and are enough. */
function withInterval(value, sentences = []) {
  const scores = sentences.map((one) => one.score).filter((score) => score != null);
  if (value == null || scores.length < FEW_IN_A_THEME) return { value };
  const variance = sum(scores.map((score) => (score - value) ** 2)) / (scores.length - 1);
  const reach = (1.96 + 2.7 / scores.length) * Math.sqrt(variance / scores.length);
  return { value, low: Math.max(1, value - reach), high: Math.min(7, value + reach) };
}

/** Each theme's share and mean specificity over several manifestos. */
function pooledThemes(manifestos) {
  const entries = manifestos.flatMap((one) => Object.entries(one.themes));
  const count = (themes) => sum(themes.map((theme) => theme.sentences));
  const total = count(entries.map(([, theme]) => theme));
  const byTheme = Map.groupBy(
    manifestos.flatMap((one) => one.sentences),
    (one) => one.theme,
  );
  return [...Map.groupBy(entries, ([code]) => code)].map(([code, found]) => {
    const all = found.map(([, theme]) => theme);
    const scored = all.filter((theme) => theme.specificity !== null);
    const mean = scored.length
      ? sum(scored.map((theme) => theme.sentences * theme.specificity)) / count(scored)
      : null;
    return {
      code,
      sentences: count(all),
      share: count(all) / total,
      mean: withInterval(mean, byTheme.get(code)),
    };
  });
}

function themesChart(manifestos, order) {
  const isFew = (theme) => theme.sentences < FEW_IN_A_THEME || theme.mean.value === null;
  const rows = pooledThemes(manifestos)
    .filter(({ code }) => code !== NO_THEME)
    .map((theme) => ({
      ...theme,
      name: themeName(theme.code),
      detail: Number.isInteger(theme.sentences) ? t("sentences", { n: theme.sentences }) : null,
      to: hasView("text") && { view: "text", theme: theme.code, manifesto: "", q: "", subject: "" },
      group:
        order === "specificity" && isFew(theme) && t("levels.too_few", { few: FEW_IN_A_THEME }),
    }));
  const value = (row) => (order === "share" || row.group ? row.share : row.mean.value);
  rows.sort((a, b) => !!a.group - !!b.group || value(b) - value(a));
  const widest = Math.max(...rows.map((row) => row.share));
  const record = (row) => ({
    theme: row.code,
    theme_name: row.name,
    sentences: row.sentences,
    share: rounded(row.share),
    ...estimateRecord("mean", row.mean),
  });
  return rowChart({
    name: "themes",
    title: t("topics.themes"),
    about: t("topics.themes_about"),
    rows,
    atFirst: 14,
    records: () => rows.map(record),
    panels: [
      {
        label: t("topics.share"),
        marks: (row) => bar(row.share, widest),
        value: (row) => percent(row.share, 1),
      },
      {
        label: t("levels.panel.mean"),
        ticks: LEVELS,
        marks: (row) => dot(row.mean, LEVELS, { hollow: isFew(row) }),
        value: (row) => fixed(row.mean.value, 1),
        range: (row) => interval(row.mean, 1),
      },
    ],
  });
}

const WITH_TOPICS = DOCUMENTS.filter((one) => hasThemes(one) || hasSubjects(one));

function drawTopics() {
  const { manifestos, controls } = chosenManifestos(WITH_TOPICS, 12);
  const [bySubject, byTheme] = [manifestos.filter(hasSubjects), manifestos.filter(hasThemes)];
  const orders = ["share", "specificity"];
  return {
    controls: [
      controls,
      byTheme.length > 0 &&
        toggle("themes", t("topics.order"), orders, (order) => t(`topics.by_${order}`)),
    ],
    results: [
      !manifestos.length && note(t("nothing")),
      bySubject.length > 0 && subjectsTable(bySubject),
      byTheme.length > 0 && themesChart(byTheme, store.choice("themes", orders)),
    ],
  };
}

if (WITH_TOPICS.length) VIEWS.push({ name: "topics", part: "manifestos", draw: drawTopics });
