// The parties' pledges side by side.

const COLUMNS_AT_FIRST = 6;
const PLEDGES_AT_FIRST = 8;
const WITH_PLEDGES = DOCUMENTS.filter((one) => one.pledges);
const PLEDGES = WITH_PLEDGES.flatMap((one) => one.pledges);

const mostSpecificFirst = (one, other) => (other.specificity ?? 0) - (one.specificity ?? 0);

function pledgeColumn(manifesto, pledges, search) {
  const item = (one) =>
    h(
      "li",
      {},
      pledgeQuote(one, search),
      notes(
        figureTags(one),
        !store.get("subject") && one.subject && subjectName(one.subject),
        pageName(one.page),
        setButton("open", one.key, { class: "link" }, t("details")),
      ),
    );
  const having = (field) => pledges.filter((one) => one[field]).length;
  return h(
    "section.column",
    {},
    h(
      "div.column-head",
      {},
      h("h3", {}, manifesto.name),
      h(
        "p",
        {},
        h("b", {}, whole(pledges.length)),
        " ",
        t(pledges.length < manifesto.pledges.length ? "pledges.of_all" : "pledges.in_all", {
          n: manifesto.pledges.length,
        }),
      ),
      notes(
        tag(t("pledges.with_amount", { n: having("amounts") }), "amount"),
        tag(t("pledges.with_deadline", { n: having("deadline") }), "deadline"),
      ),
    ),
    list("ol.quotes", manifesto.name, pledges, PLEDGES_AT_FIRST, item),
  );
}

function drawColumns() {
  const { manifestos, controls } = chosenManifestos(WITH_PLEDGES, COLUMNS_AT_FIRST);
  const search = searchFor(store.get("q"));
  const [having, order] = [
    store.choice("having", ["", "amounts", "deadline"]),
    store.choice("sort", ["specific", "printed"]),
  ];
  const wanted = (one) =>
    hasChosenSubject(one) && (!having || one[having]) && search.matches(one, pledgeWords);
  const columns = manifestos.map((one) => [one, one.pledges.filter(wanted)]);
  if (order === "specific") for (const [, pledges] of columns) pledges.sort(mostSpecificFirst);
  const found = columns.flatMap(([, pledges]) => pledges);
  const records = () =>
    found.map((one) => ({ ...identityRecord(one.manifesto), ...pledgeRecord(one) }));
  const drawn = h(
    "div.columns",
    {},
    columns.map(([one, pledges]) => pledgeColumn(one, pledges, search)),
  );
  return {
    controls: [
      pledgeSearchBox(),
      subjectControl(PLEDGES),
      controls,
      filter(
        "having",
        t("pledges.having"),
        ["amounts", "deadline"],
        (one) => t(`pledges.${one}`),
        having,
      ),
      select(
        "sort",
        t("order"),
        ["specific", "printed"].map((one) => [one, t(`pledges.order_${one}`)]),
        order,
      ),
    ],
    results: [
      h(
        "div.toolbar",
        {},
        h("p.count", {}, t("pledges.count", { n: found.length })),
        search.active &&
          hasView("text") &&
          notes(link({ view: "text", manifesto: "" }, t("pledges.in_text"))),
        found.length > 0 && tools(csvButton(t("pledges.link"), records)),
      ),
      scroller(t("pledges.title"), drawn),
    ],
  };
}

function pledgePanel(key) {
  const one = PLEDGES.find((pledge) => pledge.key === key);
  if (!one) return null;
  const { manifesto, place } = one;
  const around = place == null ? [] : manifesto.sentences.slice(Math.max(0, place - 2), place + 3);
  const line = (each) => [each.place === place ? h("b", {}, each.text) : each.text, " "];
  const isLinked =
    hasView("links") && DATA.links.some(({ pledge_id }) => pledge_id === one.pledge_id);
  return {
    kicker: joined([one.section, pageName(one.page)]),
    title: manifesto.name,
    content: [
      pledgeQuote(one),
      facts([
        [t("pledges.subject"), one.subject && subjectName(one.subject)],
        [t("pledges.amounts_name"), one.amounts?.map(({ text }) => text).join("; ")],
        [t("pledges.deadline_name"), one.deadline && deadlineName(one.deadline)],
        [t("text.level"), one.level && [levelBadge(one.level), " ", levelName(one.level)]],
        [t("pledges.places"), one.pages?.join(", ")],
        [t("pledges.id"), one.pledge_id],
      ]),
      isLinked &&
        h(
          "p",
          {},
          link({ view: "links", q: one.pledge_id, subject: "", status: "all" }, t("pledges.votes")),
        ),
      around.length > 0 && [
        h("h3", {}, t("text.context")),
        h("p.context", { lang: manifesto.language }, around.map(line)),
        h("p", {}, link(inContext(manifesto, place), t("pledges.read_on"))),
      ],
    ],
  };
}

if (PLEDGES.length)
  VIEWS.push({ name: "pledges", part: "manifestos", draw: drawColumns, panel: pledgePanel });
