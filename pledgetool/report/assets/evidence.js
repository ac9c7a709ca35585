// How a stance looks, and the panel that shows what it rests on.

const STANCES = ["for", "against", "split", "abstain", "absent"];
const BASES = ["recorded", "stated", "inferred", "predicted", "given"];
const JAPANESE = { lang: "ja" };

const FROM_TABLE = DATA.votes.cells.some((cell) => cell.basis === "given");
const FROM_MINUTES = DATA.votes.cells.some((cell) => cell.basis !== "given");

const isKnown = (cell) => cell.basis !== null && cell.basis !== "predicted";

/** The sign tells the stance and the outline tells the basis, so neither needs colour. */
function mark({ stance, basis, conflict }, tag = "span", attributes = { "aria-hidden": "true" }) {
  const classes = ["mark", stance, basis, conflict && "conflict"].filter(Boolean).join(".");
  return h(`${tag}.${classes}`, attributes, t(`sign.${stance}`), basis === "predicted" && "?");
}

function describeCell({ stance, basis }) {
  const name = t(`stance.${stance}`);
  return basis ? t("cell", { stance: name, basis: t(`basis.${basis}.name`) }) : name;
}

function billName(bill) {
  return [bill.bill, bill.title].filter(Boolean).join(" ") || t("matrix.untitled");
}

function legend(cells) {
  const entry = (cell, name, meaning) =>
    h("li", {}, mark(cell), h("span", {}, h("b", {}, name), meaning && h("small", {}, meaning)));
  const stances = STANCES.filter(
    (stance, place) => place < 2 || cells.some((cell) => cell.stance === stance),
  );
  const bases = BASES.filter((basis) => (basis === "given" ? FROM_TABLE : FROM_MINUTES));
  const conflict = { stance: "for", basis: "recorded", conflict: true };
  return h(
    "div.legend",
    {},
    h("h3", {}, t("matrix.signs")),
    h(
      "ul.signs",
      {},
      stances.map((stance) => entry({ stance, basis: "recorded" }, t(`stance.${stance}`))),
      cells.some((cell) => cell.conflict) && entry(conflict, t("matrix.conflict")),
    ),
    h("h3", {}, t("matrix.bases")),
    h(
      "ul.bases",
      {},
      bases.map((basis) =>
        entry({ stance: "for", basis }, t(`basis.${basis}.name`), t(`basis.${basis}.short`)),
      ),
      FROM_MINUTES && entry({ stance: "unknown" }, t("stance.unknown"), t("basis.unknown.short")),
    ),
  );
}

function quotation({ quote, speaker, file, place, conflict }) {
  const source = [file, place].filter(Boolean).join(", ");
  return h(
    conflict ? "figure.quote.contrary" : "figure.quote",
    {},
    conflict && h("p.kicker", {}, t("detail.contrary")),
    h("blockquote", JAPANESE, quote),
    h("figcaption", {}, speaker && h("b", JAPANESE, speaker), h("cite", {}, source)),
  );
}

function showEvidence(bill, voter, cell) {
  const quotes = cell.quotes.map((number) => DATA.votes.quotes[number]);
  const lacksQuotes = isKnown(cell) && cell.basis !== "given" && quotes.length === 0;
  const other = bill.question && bill.question !== "bill";
  showDetail(
    h("span", JAPANESE, [bill.session, bill.date, bill.meeting].filter(Boolean).join(" · ")),
    h("span", JAPANESE, billName(bill)),
    other && h("p.warning", {}, t("detail.question", { question: t(`question.${bill.question}`) })),
    h(
      "p.verdict",
      {},
      mark(cell),
      h("span", {}, h("span", JAPANESE, voter.name), h("b", {}, describeCell(cell))),
    ),
    h(
      cell.basis === "predicted" ? "p.warning" : "p",
      {},
      t(`basis.${cell.basis ?? "unknown"}.long`),
    ),
    cell.conflict && h("p.warning", {}, t("detail.conflict", { conflict: cell.conflict })),
    cell.reason && facts([[t("detail.reason"), cell.reason]]),
    quotes.map(quotation),
    lacksQuotes && h("p.note", {}, t("detail.no_quote")),
    facts([
      [t("detail.confidence"), cell.confidence !== null && percent(cell.confidence, 1)],
      [t("detail.result"), bill.result && t(`result.${bill.result}`)],
      [t("detail.party"), cell.party],
      [t("detail.rule"), [cell.stage, cell.rule].filter(Boolean).join(" / ")],
    ]),
  );
}
