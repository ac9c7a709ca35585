// How a pledge reads, and the filters on pledges that several parts share.

const pledgeWords = (one) => joined([one.lead_in, one.text], " ");
const subjectOf = (one) => one.subject ?? "none";
const hasChosenSubject = (one) => ["", subjectOf(one)].includes(store.get("subject"));

function subjectControl(items) {
  const codes = distinct(items.map(subjectOf));
  codes.sort((a, b) => (a === "none") - (b === "none") || BY_NAME(subjectName(a), subjectName(b)));
  return filter("subject", t("pledges.subject"), codes, subjectName);
}

const pledgeSearchBox = () => searchBox("q", t("pledges.search"), t("pledges.example"));

/** A bullet is quoted with the line that leads into it. */
function pledgeQuote(one, search = searchFor("")) {
  const leadIn = one.lead_in && [h("span.lead-in", {}, search.marked(one.lead_in)), " "];
  return h("blockquote.pledge", { lang: one.language }, leadIn, search.marked(one.text));
}

function deadlineName({ text, year }) {
  return !year || text.includes(year) ? text : `${text} (${year})`;
}

function figureTags({ amounts = [], deadline }) {
  return [
    ...amounts.map(({ text }) => tag(text, "amount")),
    deadline && tag(deadlineName(deadline), "deadline"),
  ];
}

function pledgeRecord(one) {
  return {
    pledge_id: one.pledge_id,
    lead_in: one.lead_in,
    text: one.text,
    subject: coded(one.subject, subjectName(one.subject)),
    level: one.level,
    amounts: one.amounts?.map(({ text }) => text).join("; "),
    deadline: one.deadline?.text,
    deadline_year: one.deadline?.year,
    section: one.section,
    page: one.page,
  };
}
