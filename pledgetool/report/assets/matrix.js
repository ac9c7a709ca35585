// The bill-by-party matrix, with its filters.

const CONTESTS = ["contested", "predicted", "incomplete", "uncontested"];
const CELLS_ON_A_PAGE = 1500;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const cellsOf = (bill) => bill.cells.map((number) => DATA.votes.cells[number]);

function cellAt(bill, voter) {
  return DATA.votes.cells[bill.cells[bill.voters.indexOf(voter)]];
}

function contestedFirst(one, other) {
  const rank = (bill) => CONTESTS.indexOf(bill.contest);
  return rank(one) - rank(other) || other.closeness - one.closeness;
}

/** A date that was not understood is shown, but not sorted by. */
const isoDate = ({ date }) => (/^\d{4}-\d\d-\d\d$/.test(date) ? date : null);

function byDate(one, other) {
  return (isoDate(one) ?? "").localeCompare(isoDate(other) ?? "");
}

function matchingBills(bills, state) {
  const terms = searchTerms(state.query);
  const wanted = (cell) =>
    cell &&
    (!state.stance || cell.stance === state.stance) &&
    (!state.basis || cell.basis === state.basis);
  const matches = (bill) => {
    if (state.show === "contested" && bill.contest !== "contested") return false;
    if (terms.length) bill.words ??= searchable(`${billName(bill)} ${bill.date ?? ""}`);
    if (!terms.every((word) => bill.words.includes(word))) return false;
    return state.voter ? wanted(cellAt(bill, Number(state.voter))) : cellsOf(bill).some(wanted);
  };
  return bills.filter(matches).sort(state.order === "date" ? byDate : contestedFirst);
}

/** Those listed for any of the bills, with their parties at the time. A party sits together. */
function votersOn(matrix, bills) {
  const parties = new Map();
  for (const bill of bills) {
    bill.voters.forEach((voter, place) => {
      if (!parties.has(voter)) parties.set(voter, new Set());
      parties.get(voter).add(DATA.votes.cells[bill.cells[place]].party);
    });
  }
  const voters = [...parties].map(([number, own]) => ({
    number,
    name: matrix.voters[number],
    party: distinct(own).sort().join(" / "),
  }));
  const byParty = (a, b) => !a.party - !b.party || a.party.localeCompare(b.party);
  return voters.sort((a, b) => byParty(a, b) || a.number - b.number);
}

function billHeading(bill) {
  const other = bill.question && bill.question !== "bill";
  return h(
    "th",
    { scope: "row" },
    h(
      "span.bill",
      { ...JAPANESE, title: billName(bill) },
      bill.bill && h("b", {}, bill.bill),
      " ",
      bill.title ?? (!bill.bill && t("matrix.untitled")),
    ),
    h(
      "small",
      {},
      other &&
        h("span.tag", {}, t("matrix.question", { question: t(`question.${bill.question}`) })),
      h("span", {}, bill.date ?? bill.session),
      bill.meeting && h("span", JAPANESE, bill.meeting),
      bill.result && h("span.result", {}, t(`result.${bill.result}`)),
    ),
  );
}

function matrixHead(columns) {
  const runs = [];
  for (const { party } of columns) {
    if (runs.at(-1)?.party === party) runs.at(-1).length++;
    else runs.push({ party, length: 1 });
  }
  const party = ({ party, length }) =>
    h(
      "th",
      { scope: "colgroup", colspan: length, title: party },
      party && h("small", JAPANESE, party),
    );
  const name = ({ name }) => h("th", { scope: "col" }, h("span.voter", JAPANESE, name));
  return h(
    "thead",
    {},
    runs.some((run) => run.party) && h("tr.parties", {}, h("th"), runs.map(party)),
    h("tr", {}, h("th", { scope: "col" }, t("matrix.bill")), columns.map(name)),
  );
}

function matrixTable(matrix, bills, { order, voter: chosen }) {
  const isChosen = ({ number }) => String(number) === chosen;
  const columns = votersOn(matrix, bills).sort((a, b) => isChosen(b) - isChosen(a));
  const buttons = [];
  const rows = bills.map((bill, row) => {
    const cells = new Map(bill.voters.map((voter, place) => [voter, bill.cells[place]]));
    buttons.push(
      columns.map((voter) => {
        const cell = DATA.votes.cells[cells.get(voter.number)];
        if (!cell) return null;
        const label = `${voter.name}: ${describeCell(cell)}`;
        const onclick = () => showEvidence(bill, voter, cell);
        const attributes = { type: "button", tabindex: -1, title: label, "aria-label": label };
        return mark(cell, "button", { ...attributes, onclick });
      }),
    );
    const startsGroup = order !== "date" && bill.contest !== bills[row - 1]?.contest;
    const group = { colspan: columns.length + 1, scope: "rowgroup" };
    return [
      startsGroup && h("tr.group", {}, h("th", group, h("span", {}, t(`contest.${bill.contest}`)))),
      h(
        "tr",
        {},
        billHeading(bill),
        buttons[row].map((button) => h("td", {}, button)),
      ),
    ];
  });
  const table = h(
    columns.length > 9 ? "table.matrix.many" : "table.matrix",
    { role: "grid", "aria-labelledby": "matrix-title" },
    matrixHead(columns),
    h("tbody", {}, rows),
  );
  moveWithArrows(table, buttons);
  return table;
}

/** The matrix is one stop for the Tab key, and the arrow keys move inside it. */
function moveWithArrows(table, buttons) {
  let current = buttons[0].find(Boolean);
  current.tabIndex = 0;
  table.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    let row = buttons.findIndex((line) => line.includes(current));
    let column = buttons[row].indexOf(current);
    let found;
    if (event.key === "Home") found = buttons[row].find(Boolean);
    else if (event.key === "End") found = buttons[row].findLast(Boolean);
    else if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      // Null is a gap, to be stepped over; undefined is the edge.
      do found = buttons[(row += down)]?.[(column += right)];
      while (found === null);
    } else return;
    event.preventDefault();
    found?.focus();
  });
}

function matrixView(matrix, bills, state) {
  const frame = h("div.matrix-frame");
  const hint = h("p.count", {}, t("matrix.scroll"));
  const pages = pager(state, draw);
  const widest = bills.reduce((most, bill) => Math.max(most, bill.voters.length), 1);
  const size = Math.max(5, Math.min(30, Math.floor(CELLS_ON_A_PAGE / widest)));

  function draw() {
    const shown = pages.slice(matchingBills(bills, state), size);
    fill(frame, shown.length > 0 && matrixTable(matrix, shown, state));
    frame.scrollTop = 0;
    fit();
  }

  function fit() {
    hint.hidden = frame.scrollWidth <= frame.clientWidth + 1;
    frame.classList.toggle("scrolls", !hint.hidden);
  }

  const { search, select } = controlsFor(state, () => {
    state.page = 0;
    draw();
  });
  const cells = distinct(bills.flatMap((bill) => bill.cells)).map((n) => DATA.votes.cells[n]);
  const any = ["", t("any")];
  const occurring = (field, values, label) =>
    values.filter((value) => cells.some((cell) => cell[field] === value)).map((v) => [v, label(v)]);
  const voters = votersOn(matrix, bills).map(({ number, name }) => [String(number), name]);
  const stances = occurring("stance", [...STANCES, "unknown"], (stance) => t(`stance.${stance}`));
  const bases = occurring("basis", BASES, (basis) => t(`basis.${basis}.name`));
  const key = legend(cells);
  // The legend is as wide as the page, whatever the frame does.
  new ResizeObserver(fit).observe(key);
  draw();
  return [
    key,
    h(
      "div.controls",
      {},
      search("query", t("matrix.search")),
      select("show", t("matrix.show"), [
        ["all", t("all_bills")],
        ["contested", t("contested_bills")],
      ]),
      select("voter", t(`by.${matrix.by}`), [any, ...voters]),
      select("stance", t("matrix.stance"), [any, ...stances]),
      select("basis", t("matrix.bases"), [any, ...bases]),
      select("order", t("order"), [
        ["contested", t("matrix.contested_first")],
        ["date", t("matrix.by_date")],
      ]),
    ),
    pages.status,
    hint,
    frame,
    pages.element,
  ];
}
