// Each party's or member's record, and a page for each. Predictions are never counted as votes.

const COUNTED = [...STANCES, "unknown", "losing_side", "against_party"];

function recordsOf(voters, bills) {
  const blank = Object.fromEntries(["votes", ...COUNTED].map((name) => [name, 0]));
  const records = [];
  for (const voter of voters) records[voter.number] = { ...voter, ...blank };
  const stances = CELLS.map(knownStance);
  for (const bill of bills) {
    bill.voters.forEach((voter, place) => {
      const [record, stance] = [records[voter], stances[bill.cells[place]]];
      if (!record) return;
      record.votes++;
      record[stance]++;
      if (stance === bill.losers) record.losing_side++;
    });
    for (const voter of bill.rebels ?? []) if (records[voter]) records[voter].against_party++;
  }
  return voters.map(({ number }) => records[number]);
}

const countName = (name) => t(`stance.${name}`) ?? t(`voters.${name}`);

function drawRecords(matrix, bills) {
  const voters = votersOn(matrix, bills);
  const records = recordsOf(ofCurrentParty(voters), bills);
  const counted = COUNTED.filter(
    (name) => ["for", "against", "unknown"].includes(name) || records.some((one) => one[name]),
  );
  const order = store.choice("rank", ["", ...counted]);
  if (order) records.sort((one, other) => other[order] - one[order]);
  const columns = [
    [t(`by.${matrix.by}`), (one) => [voterLink(one.name), h("small", JAPANESE, one.party)]],
    ...counted.map((name) => [countName(name), (one) => whole(one[name])]),
  ];
  const record = (one) => {
    const who = matrix.members.includes(one.number)
      ? { party: one.party || null, member: one.name }
      : { party: one.name, member: null };
    return {
      assembly: matrix.assembly,
      session: currentSession(matrix) || null,
      ...who,
      ...Object.fromEntries(["votes", ...counted].map((name) => [name, one[name]])),
    };
  };
  return {
    title: t(`voters.title_${matrix.by}`),
    controls: [
      assemblyControls(matrix),
      partyControl(voters),
      select(
        "rank",
        t("order"),
        [
          ["", t("voters.as_listed")],
          ...counted.map((name) => [name, t("voters.most", { name: countName(name) })]),
        ],
        order,
      ),
    ],
    results: [
      h(
        "div.toolbar",
        {},
        note(t("voters.note")),
        tools(csvButton(t(`voters.title_${matrix.by}`), () => records.map(record))),
      ),
      dataTable("voters", columns, records),
    ],
  };
}

function voteItem(voter, search) {
  return (bill) => {
    const cell = cellAt(bill, voter.number);
    const rebelled = bill.rebels?.includes(voter.number);
    return h(
      "li",
      {},
      mark(cell),
      h(
        "div",
        {},
        setButton("open", voteKey(bill, voter.name), { class: "link" }, billTitle(bill, search)),
        append(billNotes(bill), [
          h("b", {}, describeCell(cell)),
          rebelled && tag(t("voters.against_party"), "caution"),
        ]),
        cell.members != null && note(t("detail.members", { members: phrase(cell.members) })),
        groundsOf(cell),
      ),
    );
  };
}

function drawVoter(matrix, inSession, voter) {
  const bills = inSession.filter((bill) => bill.voters.includes(voter.number));
  const [record] = recordsOf([voter], bills);
  const search = searchFor(store.get("bill"));
  const found = bills
    .filter((bill) => search.matches(bill, billWords))
    .sort((a, b) => byDate(b, a));
  const groups = Map.groupBy(found, (bill) => {
    const cell = cellAt(bill, voter.number);
    if (!isKnown(cell)) return cell.basis ? "predicted" : "unknown";
    return cell.stance === "for" && bill.contest === "contested" ? "for_divided" : cell.stance;
  });
  const group = (name) => {
    const own = groups.get(name) ?? [];
    if (!own.length && name !== "against") return null;
    const title = t("counted", { name: t(`voters.list.${name}`), n: own.length });
    const records = () => stanceRecords(matrix, own, [voter]);
    return block(
      title,
      own.length > 0 && tools(csvButton(`${voter.name} ${t(`voters.list.${name}`)}`, records)),
      name === "predicted" && h("p.warning", {}, t("basis.predicted.list")),
      own.length
        ? list(
            `ol.record.of-${name}`,
            name,
            own,
            name === "against" ? 20 : 5,
            voteItem(voter, search),
          )
        : note(t("voters.none_known")),
    );
  };
  const shown = COUNTED.filter(
    (name) => record[name] || ["for", "against", "unknown"].includes(name),
  );
  const partyLink = (party) =>
    h("a", { ...linkAttributes({ who: "", party }), ...JAPANESE }, party);
  return {
    title: voter.name,
    intro: [
      joined([matrix.assembly, currentSession(matrix)]),
      voter.parties.map((party) => [" · ", partyLink(party)]),
    ],
    lead: [
      figures(shown.map((name) => [whole(record[name]), countName(name)])),
      note(
        t(record.unknown ? "voters.partly_known" : "voters.all_known", {
          n: record.votes,
          known: record.votes - record.unknown,
        }),
      ),
    ],
    controls: [searchBox("bill", t("votes.search"), t("votes.example")), assemblyControls(matrix)],
    results: [
      h(
        "div.toolbar",
        {},
        notes(
          link({ who: "" }, t(`voters.title_${matrix.by}`)),
          hasView("agreement") &&
            link({ view: "agreement", who: "", voter: voter.name }, t("voters.agreement")),
        ),
        found.length > 0 &&
          tools(csvButton(voter.name, () => stanceRecords(matrix, found, [voter]))),
      ),
      ["against", "split", "abstain", "for_divided", "absent", "for", "unknown", "predicted"].map(
        group,
      ),
    ],
  };
}

function drawVoters() {
  const matrix = currentMatrix();
  const bills = currentBills(matrix);
  const voter =
    store.get("who") &&
    votersOn(matrix, matrix.bills).find(({ name }) => name === store.get("who"));
  return voter ? drawVoter(matrix, bills, voter) : drawRecords(matrix, bills);
}

if (CELLS.length) VIEWS.push({ name: "voters", part: "votes", draw: drawVoters, panel: votePanel });
