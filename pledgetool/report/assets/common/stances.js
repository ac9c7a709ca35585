// How a stance looks and reads, wherever it is shown. A cell has a `stance` and its `basis`.

const STANCES = ["for", "against", "split", "abstain", "absent"];
const BASES = ["published", "recorded", "stated", "inferred", "predicted"];

const isKnown = (cell) => Boolean(cell.basis) && cell.basis !== "predicted";
/** What may be counted or listed as a vote. A prediction is not one. */
const knownStance = (cell) => (isKnown(cell) ? cell.stance : "unknown");

/** The sign tells the stance and the outline tells the basis, so neither needs colour. */
function markClasses({ stance, basis, conflict, members }) {
  return joined(
    ["mark", stance, basis, conflict != null && "conflict", members != null && "dissent"],
    " ",
  );
}

const markSign = ({ stance, basis }) => t(`sign.${stance}`) + (basis === "predicted" ? "?" : "");
const mark = (cell) =>
  h("span", { class: markClasses(cell), "aria-hidden": "true" }, markSign(cell));

function describeCell({ stance, basis }) {
  const name = t(`stance.${stance}`);
  return basis ? t("cell", { stance: name, basis: t(`basis.${basis}.name`) }) : name;
}

const billName = (bill) => joined([bill.bill, bill.title], " ") || t("votes.untitled");
const resultName = (bill) =>
  (language() === "ja" && bill.outcome) || (bill.result && t(`result.${bill.result}`));
const isOnMotion = (bill) => Boolean(bill.question) && bill.question !== "bill";
const questionTag = (bill) =>
  isOnMotion(bill) &&
  tag(t("votes.question", { question: t(`question.${bill.question}`) }), "caution");

/** In a spreadsheet too, a prediction must not add up with the votes. */
function stanceRecord({ stance, basis }) {
  const predicted = basis === "predicted";
  return {
    stance: coded(
      predicted ? `${stance} (predicted)` : stance,
      predicted ? describeCell({ stance, basis }) : t(`stance.${stance}`),
    ),
    basis: coded(basis, t(`basis.${basis}.name`)),
  };
}

const quoteSource = ({ file, place }) => joined([file, phrase(place)], ", ");

function quotation(quote) {
  return h(
    quote.conflict ? "figure.quote.contrary" : "figure.quote",
    {},
    quote.conflict && h("p.kicker", {}, t("detail.contrary")),
    h("blockquote", JAPANESE, quote.quote),
    h(
      "figcaption",
      {},
      quote.speaker && h("b", JAPANESE, quote.speaker),
      h("cite", {}, quoteSource(quote)),
    ),
  );
}

function groundsOf({ grounds }) {
  return (
    grounds &&
    h(
      "blockquote.grounds",
      JAPANESE,
      grounds.map((sentence) => h("p", {}, sentence)),
    )
  );
}

/** All that a stance rests on. */
function evidenceOf(name, cell, bill) {
  const quotes = (cell.quotes ?? []).map((number) => DATA.quotes[number]);
  return [
    isOnMotion(bill) &&
      h("p.warning", {}, t("detail.question", { question: t(`question.${bill.question}`) })),
    h("p.verdict", {}, mark(cell), h("span", {}, name, h("b", {}, describeCell(cell)))),
    h(
      cell.basis === "predicted" ? "p.warning" : "p",
      {},
      t(`basis.${cell.basis ?? "unknown"}.long`),
    ),
    cell.conflict != null &&
      h("p.warning", {}, t("detail.conflict", { conflict: phrase(cell.conflict) })),
    cell.members != null &&
      h("p.warning", {}, t("detail.members", { members: phrase(cell.members) })),
    cell.grounds && [h("h3", {}, t("detail.grounds")), groundsOf(cell)],
    quotes.length > 0 && [h("h3", {}, t("detail.evidence")), quotes.map(quotation)],
    isKnown(cell) && !quotes.length && note(t("detail.no_quote")),
    facts([
      [t("detail.reason"), phrase(cell.reason)],
      [t("detail.rule"), phrase(cell.rule)],
      [t("detail.confidence"), cell.confidence != null && percent(cell.confidence, 1)],
      [t("by.party"), cell.party],
    ]),
  ];
}
