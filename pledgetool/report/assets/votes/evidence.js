// The panel on one vote: a stance with its evidence, or who was on which side.

/** What `open` holds for a bill, or for one stance on it. */
const voteKey = (bill, name) => joined([bill.key, name], "|");

function voteFacts(bill) {
  const tally = bill.ayes != null && bill.noes != null && t("detail.count", bill);
  return facts([
    [t("detail.result"), joined([resultName(bill), language() !== "ja" && bill.outcome])],
    [t("detail.method"), bill.method && t(`voting.${bill.method}`)],
    [t("detail.tally"), joined([tally, bill.tie_break && t("detail.tie_break")])],
  ]);
}

function sidesOn(matrix, bill) {
  const entries = cellsOf(bill).map((cell, place) => ({
    cell,
    name: matrix.voters[bill.voters[place]],
  }));
  const sides = Map.groupBy(entries, ({ cell }) => knownStance(cell));
  const entry = ({ cell, name }) =>
    h(
      "li",
      {},
      setButton(
        "open",
        voteKey(bill, name),
        { class: "link", "aria-label": `${name}: ${describeCell(cell)}` },
        mark(cell),
        h("span", JAPANESE, name),
      ),
    );
  const side = (stance) =>
    sides.has(stance) && [
      h(
        "h3",
        {},
        t("counted", {
          name: t(stance === "unknown" ? "detail.not_known" : `stance.${stance}`),
          n: sides.get(stance).length,
        }),
      ),
      h("ul.side", {}, sides.get(stance).map(entry)),
    ];
  return [...STANCES, "unknown"].map(side);
}

function votePanel(key) {
  const matrix = currentMatrix();
  const [billKey, ...rest] = key.split("|");
  const bill = matrix.bills.find((one) => one.key === billKey);
  if (!bill) return null;
  const name = rest.join("|");
  const cell = cellAt(bill, matrix.voters.indexOf(name));
  return {
    kicker: h("span", JAPANESE, joined([bill.session, bill.date, bill.meeting])),
    title: h("span", JAPANESE, billName(bill)),
    content: cell
      ? [
          evidenceOf(voterLink(name), cell, bill),
          voteFacts(bill),
          h("p", {}, link({ open: bill.key }, t("detail.everyone"))),
        ]
      : [questionTag(bill), voteFacts(bill), sidesOn(matrix, bill)],
  };
}

function billNotes(bill) {
  const tally = bill.ayes != null && bill.noes != null && `${bill.ayes}–${bill.noes}`;
  const result = resultName(bill) && h("span.result", {}, joined([resultName(bill), tally], " "));
  return notes(
    questionTag(bill),
    bill.date ?? bill.session,
    bill.meeting && h("span", JAPANESE, bill.meeting),
    result,
  );
}

function billTitle(bill, search) {
  const title = bill.title ?? (!bill.bill && t("votes.untitled"));
  return h(
    "span.bill",
    JAPANESE,
    bill.bill && h("b", {}, search.marked(bill.bill)),
    " ",
    title && search.marked(title),
  );
}

const billWords = (bill) => joined([bill.bill, bill.title, bill.date], " ");
