// How often two parties or members voted alike. A prediction is never counted.

const MOST_IN_A_GRID = 12;
const FEW_BILLS = 5;

/** For each voter, a side on each bill: 1 for, -1 against, 0 neither or not known. */
function sidesOf(voters, bills) {
  const sides = new Map(voters.map(({ number }) => [number, new Int8Array(bills.length)]));
  const sideOfCell = DATA.votes.cells.map((cell) =>
    isKnown(cell) ? ({ for: 1, against: -1 }[cell.stance] ?? 0) : 0,
  );
  bills.forEach((bill, row) =>
    bill.voters.forEach((voter, place) => (sides.get(voter)[row] = sideOfCell[bill.cells[place]])),
  );
  return sides;
}

function agreementOf(sides, ...pair) {
  const [one, other] = pair.map(({ number }) => sides.get(number));
  let [alike, n] = [0, 0];
  for (let row = 0; row < one.length; row++) {
    if (one[row] && other[row]) n++;
    if (one[row] * other[row] > 0) alike++;
  }
  return { alike, n, rate: n ? alike / n : null };
}

function agreementGrid(voters, sides) {
  const cell = (one, other) => {
    if (one === other) return h("td.self");
    const { alike, n, rate } = agreementOf(sides, one, other);
    if (!n) return h("td.none", { title: t("agreement.none") }, NONE);
    const look = n < FEW_BILLS ? "few" : rate > 0.62 ? "dark" : "light";
    const count = h("small", {}, t("agreement.count", { alike, n }));
    return h(`td.${look}`, { style: `--rate: ${rate}` }, h("b", {}, percent(rate)), count);
  };
  const name = (voter, scope) => h("th", { scope }, h("span.voter", JAPANESE, voter.name));
  const row = (one) =>
    h(
      "tr",
      {},
      name(one, "row"),
      voters.map((other) => cell(one, other)),
    );
  const head = h(
    "tr",
    {},
    h("td"),
    voters.map((voter) => name(voter, "col")),
  );
  const table = h("table.agreement", {}, h("thead", {}, head), h("tbody", {}, voters.map(row)));
  return scroller(t("agreement.title"), table);
}

function agreementRanking(voters, sides, chosen) {
  const others = voters
    .filter((voter) => voter !== chosen)
    .map((voter) => ({ ...voter, ...agreementOf(sides, chosen, voter) }))
    .filter(({ n }) => n > 0)
    .sort((a, b) => (a.n < FEW_BILLS) - (b.n < FEW_BILLS) || b.rate - a.rate || b.n - a.n);
  const row = ({ name, party, alike, n, rate }) =>
    h(
      "li.row",
      {},
      h("span.name", JAPANESE, name, h("small", {}, party)),
      h(
        "span.track",
        {},
        h(n < FEW_BILLS ? "span.bar.few" : "span.bar", { style: `width: ${100 * rate}%` }),
      ),
      h(
        "span.value",
        {},
        h("b", {}, percent(rate)),
        h("small", {}, t("agreement.count", { alike, n })),
      ),
    );
  return firstFew(others, 30, (shown) => h("ol.rows", {}, shown.map(row)));
}

function agreementView(matrix, bills, state) {
  const body = h("div");
  const voters = votersOn(matrix, bills);
  const fitsGrid = voters.length <= MOST_IN_A_GRID;
  const contested = bills.filter((bill) => bill.contest === "contested");
  const chosen = () => voters.find(({ number }) => String(number) === state.chosen);
  if (!chosen()) state.chosen = String(voters[0].number);
  state.scope ??= contested.length >= FEW_BILLS ? "contested" : "all";

  function draw() {
    const counted = state.scope === "contested" ? contested : bills;
    const sides = sidesOf(voters, counted);
    fill(
      body,
      fitsGrid ? agreementGrid(voters, sides) : agreementRanking(voters, sides, chosen()),
      h("p.note", {}, t("agreement.note", { n: counted.length, few: FEW_BILLS })),
    );
  }

  const { select, toggle } = controlsFor(state, draw);
  const names = voters.map(({ number, name }) => [String(number), name]);
  const scopes = [
    ["contested", t("contested_bills")],
    ["all", t("all_bills")],
  ];
  draw();
  return [
    h(
      "div.controls",
      {},
      !fitsGrid && select("chosen", t("agreement.with"), names),
      toggle("scope", t("agreement.scope"), scopes),
    ),
    body,
  ];
}
