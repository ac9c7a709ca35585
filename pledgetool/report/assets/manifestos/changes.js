// What `compare` found: each pledge repeated, changed, dropped or new.

const CHANGE_COLOURS = {
  changed: "#b4530a",
  dropped: "#4a5560",
  new: "#0b6b74",
  repeated: "#a5d6c0",
};
const CHANGE_KINDS = Object.keys(CHANGE_COLOURS);
const CHANGES_ON_A_PAGE = 40;
const COMPARISONS = DATA.manifestos.comparisons;

const sideName = (comparison, side) => comparison[side] ?? t(`changes.${side}_side`);
const comparisonName = (one) => `${sideName(one, "old")} → ${sideName(one, "new")}`;
/** One party does not "drop" another's pledge. */
const kindName = (comparison, kind) =>
  t(`changes.${comparison.rivals ? "rival_kind" : "kind"}.${kind}`, comparison);
const changeWords = (one) =>
  joined(
    [one.old, one.new].map((side) => side && pledgeWords(side)),
    "\n",
  );

function differenceName({ kind, old, new: now }) {
  const name = t(`changes.differs.${kind}`) ?? kind;
  const side = (words) => (words ? (t(`changes.direction.${words}`) ?? words) : t("changes.none"));
  return old || now ? t("named", { name, value: `${side(old)} → ${side(now)}` }) : name;
}

function changeItem(comparison, search) {
  const side = (one, name) =>
    h(
      "div",
      {},
      h("p.kicker", {}, sideName(comparison, name)),
      one[name]
        ? [pledgeQuote(one[name], search), notes(pageName(one[name].page))]
        : note(t(`changes.no_${name}`)),
    );
  return (one) =>
    h(
      "li",
      {},
      notes(
        tag(kindName(comparison, one.change), one.change),
        one.differences.map((each) => h("b", {}, differenceName(each))),
        one.subject && subjectName(one.subject),
      ),
      h("div.pair", {}, side(one, "old"), side(one, "new")),
    );
}

function changesChart(comparison, changes) {
  const keys = CHANGE_KINDS.map((kind) => ({
    kind,
    name: kindName(comparison, kind),
    fill: CHANGE_COLOURS[kind],
  }));
  const rows = keys.map((key) => ({
    ...key,
    count: changes.filter((one) => one.change === key.kind).length,
    to: { change: key.kind },
  }));
  const most = Math.max(...rows.map((row) => row.count));
  return rowChart({
    name: "changes",
    title: comparisonName(comparison),
    rows,
    records: () =>
      rows.map((row) => ({ change: coded(row.kind, row.name), testable_pledges: row.count })),
    panels: [
      {
        label: t("levels.panel.testable"),
        marks: (row) => bar(row.count, most, row.fill),
        value: (row) => whole(row.count),
      },
    ],
  });
}

function changeRecord(comparison, one) {
  const side = (name) => ({
    [`${name}_lead_in`]: one[name]?.lead_in,
    [`${name}_text`]: one[name]?.text,
    [`${name}_page`]: one[name]?.page,
    [`${name}_id`]: one[name]?.pledge_id,
  });
  return {
    change: coded(one.change, kindName(comparison, one.change)),
    differences: one.differences.map(differenceName).join("; ") || null,
    subject: coded(one.subject, subjectName(one.subject)),
    ...side("old"),
    ...side("new"),
  };
}

function drawChanges() {
  const numbers = COMPARISONS.map((_, n) => String(n + 1));
  const comparison = COMPARISONS[store.choice("comparison", numbers) - 1];
  const [search, kind] = [searchFor(store.get("q")), store.choice("change", ["", ...CHANGE_KINDS])];
  const matching = comparison.changes.filter(
    (one) => hasChosenSubject(one) && search.matches(one, changeWords),
  );
  const found = matching.filter((one) => !kind || one.change === kind);
  found.sort((a, b) => CHANGE_KINDS.indexOf(a.change) - CHANGE_KINDS.indexOf(b.change));
  const pages = paged(found, CHANGES_ON_A_PAGE);
  return {
    ...(comparison.rivals && { title: t("changes.rival_title"), intro: t("changes.rival_intro") }),
    controls: [
      pledgeSearchBox(),
      select(
        "comparison",
        t("manifestos"),
        numbers.map((n) => [n, comparisonName(COMPARISONS[n - 1])]),
      ),
      subjectControl(comparison.changes),
      filter("change", t("changes.change"), CHANGE_KINDS, (one) => kindName(comparison, one), kind),
    ],
    results: [
      changesChart(comparison, matching),
      pages.bar(
        found.length > 0 &&
          tools(
            csvButton(`${t("changes.link")} ${comparisonName(comparison)}`, () =>
              found.map((one) => changeRecord(comparison, one)),
            ),
          ),
      ),
      h("ol.quotes.changes", {}, pages.shown.map(changeItem(comparison, search))),
      pages.isPaged && pages.bar(),
    ],
  };
}

if (COMPARISONS.length) VIEWS.push({ name: "changes", part: "manifestos", draw: drawChanges });
