// The bill-by-voter matrix, with its filters.

const CONTESTS = ["contested", "predicted", "incomplete", "uncontested"];
const CELLS_ON_A_PAGE = 800;
const BILLS_ON_A_PAGE = 30;
const COLUMNS_ON_SCREEN = 60;
/** For the columns, in the pixels that they take on a screen: paper has smaller type. */
const ROOM_ON_PAPER = 700;
const WIDE_COLUMNS = 9;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Within each kind, the latest session comes first, and in that the closest vote. */
function contestedFirst(one, other) {
  const rank = (bill) => CONTESTS.indexOf(bill.contest);
  return (
    rank(one) - rank(other) ||
    other.sessionRank - one.sessionRank ||
    other.closeness - one.closeness
  );
}

/** A stance is a known one, unless predictions are what was asked for. */
function withStance(bills, voters, stance, basis) {
  const stanceOf = basis === "predicted" ? (cell) => cell.stance : knownStance;
  const wanted = CELLS.map(
    (cell) => (!stance || stanceOf(cell) === stance) && (!basis || cell.basis === basis),
  );
  const numbers = new Set(voters.map((voter) => voter.number));
  return bills.filter((bill) =>
    bill.cells.some((cell, n) => wanted[cell] && numbers.has(bill.voters[n])),
  );
}

function legend(matrix) {
  const cells = (matrix.distinctCells ??= distinct(matrix.bills.flatMap((bill) => bill.cells)).map(
    (n) => CELLS[n],
  ));
  const occurring = (field, values) =>
    values.filter((value) => cells.some((cell) => cell[field] === value));
  const entry = (cell, name, meaning) =>
    h("li", {}, mark(cell), h("span", {}, h("b", {}, name), meaning && h("small", {}, meaning)));
  const [stances, bases] = [
    occurring("stance", [...STANCES, "unknown"]),
    occurring("basis", BASES),
  ];
  const flag = (field, cell) =>
    cells.some((one) => one[field] != null) && entry({ ...cell, [field]: 0 }, t(`votes.${field}`));
  const element = h(
    "div.legend",
    {},
    h("h3", {}, t("votes.stance")),
    h(
      "ul.signs",
      {},
      stances.map((stance) => entry({ stance }, t(`stance.${stance}`))),
      flag("conflict", { stance: "for" }),
      flag("members", { stance: "unknown" }),
    ),
    h("h3", {}, t("votes.bases")),
    h(
      "ul.bases",
      {},
      bases.map((basis) =>
        entry({ stance: "for", basis }, t(`basis.${basis}.name`), t(`basis.${basis}.short`)),
      ),
    ),
  );
  return { stances, bases, element: bases.length > 0 && element };
}

function matrixHead(columns) {
  const runs = [
    ...Map.groupBy(columns, (voter, n) =>
      columns.findLastIndex((one, m) => m < n && one.party !== voter.party),
    ).values(),
  ];
  const party = ({ 0: { party }, length }) =>
    party
      ? h("th", { scope: "colgroup", colspan: length, title: party }, h("small", JAPANESE, party))
      : h("td", { colspan: length });
  const name = (voter) => h("th", { scope: "col" }, h("span.voter", {}, voterLink(voter.name, -1)));
  return h(
    "thead",
    {},
    columns.some((voter) => voter.party) && h("tr.parties", {}, h("td"), runs.map(party)),
    h("tr.names", {}, h("th", { scope: "col" }, t("votes.bill")), columns.map(name)),
  );
}

/** In pixels, at the least: a long name runs down in several lines. */
const columnWidth = ({ name }) => Math.max(31, 16 * Math.ceil(name.length / 9) + 2);

function matrixTable(bills, columns, { grouped, search }) {
  const looks = new Map();
  const stanceButton = (bill, { name }, cell) => {
    if (store.printing) return mark(cell);
    if (!looks.has(cell)) looks.set(cell, [markClasses(cell), markSign(cell), describeCell(cell)]);
    const [classes, sign, words] = looks.get(cell);
    const label = `${name}: ${words}`;
    return setButton(
      "open",
      voteKey(bill, name),
      { class: classes, tabindex: -1, title: label, "aria-label": label },
      sign,
    );
  };
  const row = (bill, n) => {
    const cells = new Map(bill.voters.map((voter, place) => [voter, CELLS[bill.cells[place]]]));
    const title = setButton(
      "open",
      bill.key,
      { class: "link", tabindex: -1 },
      billTitle(bill, search),
    );
    const cell = (voter) =>
      h("td", {}, cells.has(voter.number) && stanceButton(bill, voter, cells.get(voter.number)));
    const heading = h(
      "th",
      { colspan: columns.length + 1, scope: "rowgroup" },
      h("span", {}, t(`contest.${bill.contest}`)),
    );
    return [
      grouped && bill.contest !== bills[n - 1]?.contest && h("tr.group", {}, heading),
      h("tr.vote", {}, h("th", { scope: "row" }, title, billNotes(bill)), columns.map(cell)),
    ];
  };
  const table = h(
    columns.length > WIDE_COLUMNS ? "table.matrix.many" : "table.matrix",
    { role: "grid", "aria-label": t("votes.title") },
    matrixHead(columns),
    h("tbody", {}, bills.map(row)),
  );
  moveWithArrows(table);
  // Too wide a matrix scrolls in a frame of its own, so that both bills and names stay in view.
  const room = Math.min(innerWidth, 1152) - (innerWidth > 640 ? 80 + 272 : 32 + 0.36 * innerWidth);
  const scrolls = !store.printing && sum(columns.map(columnWidth)) > room;
  return [
    scrolls && h("p.hint", {}, t("votes.scroll")),
    h(scrolls ? "div.matrix-frame.scrolls" : "div.matrix-frame", {}, table),
  ];
}

/** The matrix is one stop for the Tab key, and the arrow keys move inside it. */
function moveWithArrows(table) {
  let current = table.querySelector("button");
  current.tabIndex = 0;
  table.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const buttons = [...table.querySelectorAll(".names, .vote")].map((row) =>
      [...row.cells].map((cell) => cell.querySelector("a, button")),
    );
    let row = buttons.findIndex((line) => line.includes(current));
    let column = buttons[row].indexOf(current);
    let found;
    if (event.key === "Home") found = buttons[row].find(Boolean);
    else if (event.key === "End") found = buttons[row].findLast(Boolean);
    else if (event.key in ARROWS && !event.altKey && !event.metaKey) {
      const [down, right] = ARROWS[event.key];
      // Null is a gap, to be stepped over; undefined is the edge.
      do found = buttons[(row += down)]?.[(column += right)];
      while (found === null);
    } else return;
    event.preventDefault();
    found?.focus();
  });
}

/** On paper, a matrix wider than the sheet goes on in further tables. */
function columnGroups(columns) {
  if (!store.printing || !columns.length) return [columns];
  const widest = Math.max(...columns.map(columnWidth));
  const size = Math.ceil(columns.length / Math.ceil((columns.length * widest) / ROOM_ON_PAPER));
  return [...Map.groupBy(columns, (_, n) => Math.floor(n / size)).values()];
}

function drawMatrix() {
  const matrix = currentMatrix();
  const [everyone, key] = [(matrix.everyone ??= votersOn(matrix, matrix.bills)), legend(matrix)];
  const chosen = everyone.find(({ name }) => name === store.get("voter"));
  const [stance, basis] = [
    store.choice("stance", ["", ...STANCES, "unknown"]),
    store.choice("basis", ["", ...BASES]),
  ];
  const [order, search] = [
    store.choice("order", ["contested", "date", "latest"]),
    searchFor(store.get("bill")),
  ];
  const onlyContested = store.get("show") === "contested";
  const party = ofCurrentParty(everyone);
  const asked = chosen ? [chosen] : party;

  const candidates = currentBills(matrix).filter(
    (bill) => (!onlyContested || bill.contest === "contested") && search.matches(bill, billWords),
  );
  const narrows = stance || basis || asked !== everyone;
  const bills = narrows ? withStance(candidates, asked, stance, basis) : candidates;
  bills.sort({ contested: contestedFirst, date: byDate, latest: (a, b) => byDate(b, a) }[order]);
  const onlyPredicted =
    STANCES.includes(stance) && !basis
      ? withStance(candidates, asked, stance, "predicted").length
      : 0;

  const pages = paged(
    bills,
    Math.min(
      BILLS_ON_A_PAGE,
      Math.floor(CELLS_ON_A_PAGE / Math.min(party.length, COLUMNS_ON_SCREEN)),
    ),
  );
  const listed = new Set(pages.shown.flatMap((bill) => bill.voters));
  const inOrder = distinct([chosen, ...party]);
  const columns = paged(
    inOrder.filter(({ number }) => listed.has(number)),
    COLUMNS_ON_SCREEN,
    { key: "columns", range: "votes.columns" },
  );
  const records = () =>
    everyone.length
      ? stanceRecords(matrix, bills, inOrder)
      : bills.map((bill) => billRecord(matrix, bill));
  return {
    lead: key.element,
    controls: [
      searchBox("bill", t("votes.search"), t("votes.example")),
      assemblyControls(matrix),
      select(
        "show",
        t("votes.show"),
        [
          ["", t("all_bills")],
          ["contested", t("contested_bills")],
        ],
        onlyContested ? "contested" : "",
      ),
      partyControl(everyone),
      voterControl(matrix, everyone, chosen),
      filter("stance", t("votes.stance"), key.stances, (one) => t(`stance.${one}`), stance),
      filter("basis", t("votes.bases"), key.bases, (one) => t(`basis.${one}.name`), basis),
      select(
        "order",
        t("order"),
        ["contested", "date", "latest"].map((one) => [one, t(`votes.order.${one}`)]),
        order,
      ),
    ],
    results: [
      pages.bar(bills.length > 0 && tools(csvButton(t("votes.title"), records))),
      basis === "predicted" && h("p.warning", {}, t("basis.predicted.list")),
      onlyPredicted > 0 &&
        note(link({ basis: "predicted" }, t("votes.predicted_apart", { n: onlyPredicted }))),
      columns.isPaged && columns.bar(),
      bills.length > 0 &&
        columnGroups(columns.shown).map((group) =>
          matrixTable(pages.shown, group, {
            grouped: order === "contested" && basis !== "predicted",
            search,
          }),
        ),
      pages.isPaged && pages.bar(),
    ],
  };
}

VIEWS.push({ name: "votes", part: "votes", draw: drawMatrix, panel: votePanel });
