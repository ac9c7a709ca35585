// The assemblies' votes, and the choice of assembly and session that all their views share.

const { matrices: MATRICES, cells: CELLS } = DATA.votes;
const FROM_MINUTES = CELLS.some((cell) => cell.basis && cell.basis !== "published");

const cellsOf = (bill) => bill.cells.map((number) => CELLS[number]);
const cellAt = (bill, voter) => CELLS[bill.cells[bill.voters.indexOf(voter)]];
/** A date that was not understood is shown, but not sorted by. */
const isoDate = ({ date }) => (/^\d{4}-\d\d-\d\d$/.test(date) ? date : null);
const dayOf = (bill) => (bill.day ??= Date.parse(isoDate(bill)) || 0);
const byDate = (one, other) => dayOf(one) - dayOf(other);

for (const matrix of MATRICES) {
  matrix.key = joined([matrix.assembly, matrix.by], "/");
  const sessions = Map.groupBy(matrix.bills.toSorted(byDate), (bill) => bill.session);
  matrix.sessions = distinct(sessions.keys()).reverse();
  [...sessions.values()].forEach((bills, rank) =>
    bills.forEach((bill) => (bill.sessionRank = rank)),
  );
}

function currentMatrix() {
  return MATRICES.find(({ key }) => key === store.get("assembly")) ?? MATRICES[0];
}

/** A session or a name from another assembly does not apply to this one. */
const currentSession = (matrix) => store.choice("session", ["", ...matrix.sessions]);

function currentBills(matrix) {
  const session = currentSession(matrix);
  return session ? matrix.bills.filter((bill) => bill.session === session) : matrix.bills;
}

function assemblyControls(matrix) {
  const name = ({ assembly, by }) =>
    t(`votes.by_${by}`, { assembly: assembly ?? t("votes.unnamed") });
  const sessions = [["", t("votes.all_sessions")], ...matrix.sessions.map((one) => [one, one])];
  return [
    select(
      "assembly",
      t("votes.assembly"),
      MATRICES.map((one) => [one.key, name(one)]),
      matrix.key,
    ),
    matrix.sessions.length > 1 &&
      select("session", t("votes.session"), sessions, currentSession(matrix)),
  ];
}

/** Those listed for any of the bills, with their parties at the time. A party sits together. */
function votersOn(matrix, bills) {
  const parties = [];
  for (const { voters, cells } of bills) {
    voters.forEach((voter, place) => (parties[voter] ??= new Set()).add(CELLS[cells[place]].party));
  }
  const voters = parties.flatMap((own, number) => {
    const names = distinct(own);
    return { number, name: matrix.voters[number], parties: names, party: names.join(" / ") };
  });
  // A party keeps the place of its first member, and those of no party come last.
  const groups = Map.groupBy(voters, (voter) => voter.party);
  return [...groups].sort(([one], [other]) => !one - !other).flatMap(([, own]) => own);
}

const partiesOf = (voters) => distinct(voters.flatMap((voter) => voter.parties));
const currentParty = (voters) => store.choice("party", ["", ...partiesOf(voters)]);

function partyControl(voters) {
  return filter("party", t("by.party"), partiesOf(voters), String, currentParty(voters));
}

function voterControl(matrix, voters, chosen) {
  const names = voters.map(({ name }) => name);
  return filter("voter", t(`by.${matrix.by}`), names, String, chosen?.name ?? "");
}

function ofCurrentParty(voters) {
  const party = currentParty(voters);
  return party ? voters.filter((voter) => voter.parties.includes(party)) : voters;
}

const voterPage = (name) => ({ view: "voters", who: name });
const voterLink = (name, tabindex) =>
  h("a", { ...linkAttributes(voterPage(name)), ...JAPANESE, tabindex }, name);

function billRecord(matrix, bill) {
  const { session, date, meeting, title, question, method, ayes, noes } = bill;
  return {
    assembly: matrix.assembly,
    session,
    date,
    meeting,
    bill: bill.bill,
    title,
    question: coded(question, t(`question.${question}`)),
    result: coded(bill.result, resultName(bill)),
    method: coded(method, t(`voting.${method}`)),
    ayes,
    noes,
  };
}

/** A row of a CSV for each stance of these voters on these bills. */
function stanceRecords(matrix, bills, voters) {
  const who = new Map(
    voters.map(({ number, name }) => {
      const isMember = matrix.members.includes(number);
      const party = matrix.by === "party" ? { party: isMember ? null : name } : {};
      return [number, { ...party, member: isMember ? name : null }];
    }),
  );
  const [made, worded] = [[], {}];
  const ofCell = (cell) => {
    const quotes = (cell.quotes ?? [])
      .map((number) => DATA.quotes[number])
      .filter((one) => !one.conflict);
    const { stance, basis } = (worded[cell.stance + cell.basis] ??= stanceRecord(cell));
    return {
      party: matrix.by === "member" ? cell.party : null,
      stance,
      basis,
      confidence: cell.confidence,
      conflict: phrase(cell.conflict),
      member_stances: phrase(cell.members),
      reason: phrase(cell.reason),
      grounds: cell.grounds?.join("\n"),
      quote: quotes.map((one) => one.quote).join("\n") || null,
      source: distinct(quotes.map(quoteSource)).join("\n") || null,
    };
  };
  const records = [];
  for (const bill of bills) {
    const head = billRecord(matrix, bill);
    bill.voters.forEach((voter, place) => {
      const cell = bill.cells[place];
      if (who.has(voter))
        records.push([head, who.get(voter), (made[cell] ??= ofCell(CELLS[cell]))]);
    });
  }
  return records;
}

const ASSEMBLIES = distinct(MATRICES.map((matrix) => matrix.assembly));

PARTS.votes = {
  title: () => ASSEMBLIES.length === 1 && t("title.assembly", { assembly: ASSEMBLIES[0] }),
  source: () => t(FROM_MINUTES ? "votes.source" : "votes.source_table"),
  standfirst() {
    const dates = distinct(currentBills(currentMatrix()).map(isoDate)).sort();
    const days = { first: dates[0], last: dates.at(-1), n: dates.length };
    return [
      t(FROM_MINUTES ? "standfirst.votes" : "standfirst.table"),
      dates.length > 0 && t("standfirst.dates", days),
    ];
  },
  figures() {
    const bills = currentBills(currentMatrix());
    const cells = sum(bills.map((bill) => bill.cells.length));
    const known = sum(bills.map((bill) => bill.known));
    return [
      [whole(bills.length), t("figures.votes")],
      [whole(bills.filter((bill) => bill.contest === "contested").length), t("figures.contested")],
      cells > 0 && [whole(known), t("figures.known")],
      cells > 0 && [whole(cells - known), t("figures.unknown")],
    ];
  },
  limits: () => [
    ...(FROM_MINUTES ? t("method.votes") : []),
    ...(CELLS.some((cell) => cell.basis === "published") ? t("method.table") : []),
  ],
};
