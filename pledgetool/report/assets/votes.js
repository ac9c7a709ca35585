// The part of the page on assemblies. The choice of assembly and session holds for all of it.

const NO_FILTERS = { page: 0, voter: "", stance: "", basis: "" };
const votesState = {
  matrix: "0",
  session: "",
  filters: { query: "", show: "all", order: "contested", ...NO_FILTERS },
  agreement: {},
};

function votesFigures(matrices) {
  // The same bills may be there by party and by member.
  const contested = new Map();
  let [known, cells] = [0, 0];
  for (const { assembly, bills } of matrices) {
    const repeats = new Map();
    for (const bill of bills) {
      const name = JSON.stringify([
        assembly,
        bill.session,
        bill.date,
        bill.vote_id,
        bill.question,
        billName(bill),
      ]);
      repeats.set(name, (repeats.get(name) ?? 0) + 1);
      const key = name + repeats.get(name);
      contested.set(key, contested.get(key) || bill.contest === "contested");
      known += cellsOf(bill).filter(isKnown).length;
      cells += bill.cells.length;
    }
  }
  return [
    [whole(contested.size), t("figures.votes")],
    [whole(sum([...contested.values()])), t("figures.contested")],
    [whole(cells), t("figures.stances")],
    [percent(known / cells), t("figures.known")],
  ];
}

function votesPart() {
  const { matrices } = DATA.votes;
  const [choosers, matrixBody, agreementBody, scope] = [
    h("div.controls"),
    h("div"),
    h("div"),
    h("p.kicker"),
  ];
  const sessionPicker = h("div.field");
  const matrixName = ({ assembly, by }) =>
    t(`matrix.by_${by}`, { assembly: assembly ?? t("matrix.unnamed") });

  function draw(changed) {
    const matrix = matrices[votesState.matrix];
    const sessions = distinct(matrix.bills.map((bill) => bill.session));
    if (!sessions.includes(votesState.session)) votesState.session = "";
    if (changed) Object.assign(votesState.filters, NO_FILTERS);
    if (changed === "matrix") votesState.agreement = {};
    if (changed !== "session") {
      const options = [["", t("matrix.all_sessions")], ...sessions.map((name) => [name, name])];
      fill(sessionPicker, sessions.length > 1 && select("session", t("matrix.session"), options));
    }
    const bills = matrix.bills.filter(({ session }) => ["", session].includes(votesState.session));
    const period =
      votesState.session || (sessions.length > 1 ? t("matrix.all_sessions") : sessions[0]);
    fill(scope, [matrixName(matrix), period].filter(Boolean).join(" · "));
    fill(matrixBody, matrixView(matrix, bills, votesState.filters));
    fill(agreementBody, agreementView(matrix, bills, votesState.agreement));
  }

  const { select } = controlsFor(votesState, draw);
  const names = matrices.map((matrix, number) => [String(number), matrixName(matrix)]);
  fill(
    choosers,
    matrices.length > 1 && select("matrix", t("matrix.assembly"), names),
    sessionPicker,
  );
  draw();

  const assemblies = [...new Set(matrices.map((matrix) => matrix.assembly))];
  const dates = distinct(matrices.flatMap(({ bills }) => bills.map(isoDate))).sort();
  const days = { first: dates[0], last: dates.at(-1), n: dates.length };
  return {
    title:
      assemblies.length === 1 && assemblies[0] && t("title.assembly", { assembly: assemblies[0] }),
    standfirst: [
      t(FROM_MINUTES ? "standfirst.votes" : "standfirst.table"),
      dates.length > 0 && t("standfirst.dates", days),
    ],
    figures: votesFigures(matrices),
    sections: [section("matrix", choosers, matrixBody), section("agreement", scope, agreementBody)],
  };
}
