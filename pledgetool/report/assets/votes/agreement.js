// How often two parties or members voted alike. A prediction is never counted.

const MOST_IN_A_GRID = 12;
const FEW_BILLS = 5;
const PAIRS_LISTED = 10;
/** How far the votes left out may move a rate that is still given. */
const LEEWAY = 0.1;

/** For each voter, sets of bills as bits: those that they were for, against, or not known on. */
function sidesOf(voters, bills) {
  const bits = () => new Int32Array(Math.ceil(bills.length / 32));
  const sides = [];
  for (const { number } of voters)
    sides[number] = { for: bits(), against: bits(), unknown: bits() };
  const stances = CELLS.map(knownStance);
  const onlyDivided = agreementScope() === "contested";
  const counted = bits();
  bills.forEach((bill, row) => {
    if (!onlyDivided || bill.contest === "contested") counted[row >> 5] |= 1 << row;
    bill.voters.forEach((voter, place) => {
      const set = sides[voter]?.[stances[bill.cells[place]]];
      if (set) set[row >> 5] |= 1 << row;
    });
  });
  return { sides, counted };
}

function bitCount(bits) {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** `low` and `high` are the rate if all the votes left out were unlike, or alike. */
function agreementOf({ sides, counted }, one, other) {
  const [a, b] = [sides[one.number], sides[other.number]];
  let [alike, unlike, leftOut] = [0, 0, 0];
  for (let i = 0; i < counted.length; i++) {
    alike += bitCount(counted[i] & ((a.for[i] & b.for[i]) | (a.against[i] & b.against[i])));
    unlike += bitCount(counted[i] & ((a.for[i] & b.against[i]) | (a.against[i] & b.for[i])));
    const mayCount =
      (a.for[i] | a.against[i] | a.unknown[i]) & (b.for[i] | b.against[i] | b.unknown[i]);
    leftOut += bitCount(mayCount & (a.unknown[i] | b.unknown[i]));
  }
  const n = alike + unlike;
  const [low, high] = [alike / (n + leftOut), (alike + leftOut) / (n + leftOut)];
  const stands =
    n > 0 && (!leftOut || (leftOut <= LEEWAY * (n + leftOut) && (low > 0.5 || high < 0.5)));
  return { one, other, alike, n, leftOut, low, high, rate: stands ? alike / n : null };
}

const agreementScope = () => store.choice("count", ["contested", "all"]);
/** A pair with no rate may still be sure to agree, or to differ, more often than not. */
const mayLead = ({ rate, n, low }) => n >= FEW_BILLS && (rate !== null || low > 0.5);
const mayTrail = ({ rate, n, high }) => n >= FEW_BILLS && (rate !== null || high < 0.5);
const isRanked = (pair) => mayLead(pair) || mayTrail(pair);
const possibleRates = ({ low, high }) => `${percent(low).slice(0, -1)}–${percent(high)}`;
const pairCounts = (pair) =>
  joined([
    pair.n > 0 && t("agreement.count", pair),
    pair.leftOut > 0 && t("agreement.left_out", { n: pair.leftOut }),
  ]);

function pairRecord({ one, other, alike, n, leftOut, low, high, rate }) {
  const range =
    n + leftOut
      ? { lowest_possible: rounded(low), highest_possible: rounded(high) }
      : { lowest_possible: null, highest_possible: null };
  return {
    one: one.name,
    other: other.name,
    alike,
    both_known: n,
    left_out: leftOut,
    rate: rounded(rate),
    ...range,
  };
}

function pairChart(name, title, pairs, nameOf, groupOf = () => null) {
  const ticks = [0, 0.25, 0.5, 0.75, 1];
  const row = (pair) => ({
    ...pair,
    name: nameOf(pair),
    detail: pairCounts(pair),
    group: groupOf(pair),
  });
  return rowChart({
    name,
    title,
    about: t("agreement.about"),
    rows: pairs.map(row),
    records: () => pairs.map(pairRecord),
    panels: [
      {
        label: t("agreement.rate"),
        ticks,
        tickName: (tick) => percent(tick),
        marks: (pair) =>
          dot({ value: pair.rate, low: pair.low, high: pair.high }, ticks, {
            hollow: !isRanked(pair),
          }),
        value: (pair) => (pair.rate === null ? possibleRates(pair) : percent(pair.rate)),
        range: (pair) =>
          pair.rate === null ? t("agreement.no_rate") : pair.leftOut ? possibleRates(pair) : null,
      },
    ],
  });
}

function eachPair(voters, sides, visit) {
  for (let a = 0; a < voters.length; a++) {
    for (let b = a + 1; b < voters.length; b++) visit(agreementOf(sides, voters[a], voters[b]));
  }
}

/** Keeps the first few of many, without sorting them all. */
function keepFirst(kept, item, order) {
  if (kept.length === PAIRS_LISTED && order(item, kept.at(-1)) >= 0) return;
  kept.push(item);
  kept.sort(order).splice(PAIRS_LISTED);
}

const mostAlike = (a, b) => b.low - a.low || b.n - a.n;
const leastAlike = (a, b) => a.high - b.high || b.n - a.n;

function extremePairs(voters, sides) {
  const [most, least] = [[], []];
  const acrossParties = store.get("pairs") === "across";
  let [all, ranked] = [0, 0];
  eachPair(voters, sides, (pair) => {
    if (
      !(pair.n + pair.leftOut) ||
      (acrossParties && pair.one.party && pair.one.party === pair.other.party)
    )
      return;
    all++;
    if (!isRanked(pair)) return;
    ranked++;
    if (mayLead(pair)) keepFirst(most, pair, mostAlike);
    if (mayTrail(pair)) keepFirst(least, pair, leastAlike);
  });
  // Of few pairs, each is in one list only.
  const top = most.filter((pair, n) => n < ranked / 2 || !least.includes(pair));
  const rest = least.filter((pair) => !top.includes(pair));
  const names = ({ one, other }) => t("agreement.pair", { one: one.name, other: other.name });
  return [
    ranked < all &&
      h("p.warning", {}, t("agreement.unranked", { n: all - ranked, all, few: FEW_BILLS })),
    top.length > 0 && pairChart("most", t("agreement.most"), top, names),
    rest.length > 0 && pairChart("least", t("agreement.least"), rest, names),
  ];
}

function agreementWith(chosen, voters, sides) {
  const pairs = voters
    .filter((voter) => voter !== chosen)
    .map((voter) => agreementOf(sides, chosen, voter))
    .filter((pair) => pair.n + pair.leftOut > 0);
  pairs.sort(
    (a, b) =>
      isRanked(b) - isRanked(a) ||
      (isRanked(a) ? mostAlike(a, b) : a.other.number - b.other.number),
  );
  const groupOf = (pair) => !isRanked(pair) && t("agreement.too_few");
  return pairChart("with", t("agreement.with", chosen), pairs, ({ other }) => other.name, groupOf);
}

function agreementGrid(voters, sides) {
  const cell = (one, other) => {
    if (one === other) return h("td.self");
    const pair = agreementOf(sides, one, other);
    const look =
      pair.rate === null || pair.n < FEW_BILLS ? "few" : pair.rate > 0.62 ? "dark" : "light";
    return h(
      `td.${look}`,
      { style: `--rate: ${pair.rate}` },
      h("b", {}, pair.rate === null ? NONE : percent(pair.rate)),
      pairCounts(pair)
        .split(" · ")
        .map((words) => h("small", {}, words)),
    );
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
  return scroller(
    t("agreement.title"),
    h("table.agreement", {}, h("thead", {}, head), h("tbody", {}, voters.map(row))),
  );
}

function drawAgreement() {
  const matrix = currentMatrix();
  const bills = currentBills(matrix);
  const voters = votersOn(matrix, bills);
  const chosen = voters.find(({ name }) => name === store.get("voter"));
  const sides = sidesOf(voters, bills);
  const divided = bills.filter((bill) => bill.contest === "contested").length;
  const records = () => {
    const found = [];
    eachPair(voters, sides, (pair) => pair.n + pair.leftOut > 0 && found.push(pairRecord(pair)));
    return found;
  };
  return {
    controls: [
      assemblyControls(matrix),
      voterControl(matrix, voters, chosen),
      toggle("count", t("agreement.scope"), ["contested", "all"], (scope) => t(`${scope}_bills`)),
      !chosen &&
        partiesOf(voters).length > 1 &&
        toggle("pairs", t("agreement.pairs"), ["all", "across"], (one) =>
          t(`agreement.pairs_${one}`),
        ),
    ],
    results: [
      h(
        "div.toolbar",
        {},
        h("p.count", {}, t("agreement.note", { n: bills.length, divided })),
        tools(csvButton(t("agreement.title"), records)),
      ),
      !chosen && voters.length <= MOST_IN_A_GRID && agreementGrid(voters, sides),
      chosen ? agreementWith(chosen, voters, sides) : extremePairs(voters, sides),
    ],
  };
}

if (MATRICES.some(({ voters }) => voters.length > 1))
  VIEWS.push({ name: "agreement", part: "votes", draw: drawAgreement });
