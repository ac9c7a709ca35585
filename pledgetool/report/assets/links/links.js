// What `link` found: each promise with the votes that followed it. Only a person's review
// makes a link more than a suggestion, or says whether a vote was in line with the promise.

const PROMISES = DATA.links;
const PROMISES_ON_A_PAGE = 25;

const reviewOf = (vote) => vote.review ?? (vote.candidate ? "candidate" : "unreviewed");
const isLink = (vote) => reviewOf(vote) !== "candidate";
const standing = (promise) => promise.votes.filter(isLink);

/** Which of a promise's votes each choice shows. */
const STATUSES = {
  linked: isLink,
  confirmed: (vote) => vote.review === "confirmed",
  unreviewed: (vote) => reviewOf(vote) === "unreviewed",
  in_line: (vote) => vote.verdict === "in_line",
  not_in_line: (vote) => vote.verdict === "not_in_line",
  candidate: (vote) => !isLink(vote),
  none: () => false,
  all: isLink,
};

const promiseWords = (one) =>
  joined([one.pledge_id, pledgeWords(one), ...one.votes.map(billName)], "\n");

function linkTags(vote) {
  const review = t(`links.review.${reviewOf(vote)}`);
  return [
    tag(review, vote.review === "confirmed" ? "confirmed" : "caution"),
    vote.effect && t(`links.effect.${vote.effect}`),
    vote.verdict && tag(t(`links.verdict.${vote.verdict}`), vote.verdict),
  ];
}

/** A prediction is no vote, so here it is only named as one. */
function linkedVote(promise, search) {
  return (vote) => {
    const cell = isKnown(vote.cell) ? vote.cell : { stance: "unknown" };
    const stance = joined([
      describeCell(cell),
      vote.cell.basis === "predicted" && t("links.only_predicted"),
    ]);
    return h(
      `li.${reviewOf(vote)}`,
      {},
      mark(cell),
      h(
        "div",
        {},
        notes(linkTags(vote)),
        setButton(
          "open",
          `${promise.key}|${vote.key}`,
          { class: "link" },
          h("span.bill", {}, search.marked(billName(vote))),
        ),
        notes(
          h("b", {}, stance),
          questionTag(vote),
          vote.date,
          resultName(vote),
          vote.joint_group && t("links.group", vote),
          vote.submitted && t("links.submitted"),
        ),
      ),
    );
  };
}

function linkRecord(promise, vote) {
  return {
    party: promise.party,
    year: promise.year,
    ...pledgeRecord(promise),
    bill: vote?.bill,
    title: vote?.title,
    date: vote?.date,
    question: coded(vote?.question, t(`question.${vote?.question}`)),
    result: vote && coded(vote.result, resultName(vote)),
    ...(vote ? stanceRecord(vote.cell) : { stance: null, basis: null }),
    group: vote?.group,
    link_confidence: vote?.confidence,
    review: vote && coded(reviewOf(vote), t(`links.review.${reviewOf(vote)}`)),
    effect: coded(vote?.effect, t(`links.effect.${vote?.effect}`)),
    verdict: coded(vote?.verdict, t(`links.verdict.${vote?.verdict}`)),
  };
}

function drawLinks() {
  const parties = distinct(PROMISES.map((one) => one.party)).sort(BY_NAME);
  const [party, search] = [store.choice("party", ["", ...parties]), searchFor(store.get("q"))];
  const fits = (promise, status) =>
    status === "all" ||
    (status === "none" ? !standing(promise).length : promise.votes.some(STATUSES[status]));
  const statuses = Object.keys(STATUSES).filter(
    (one) => one === store.get("status") || PROMISES.some((promise) => fits(promise, one)),
  );
  const status = store.choice("status", statuses);
  const found = PROMISES.filter(
    (one) =>
      (!party || one.party === party) &&
      fits(one, status) &&
      hasChosenSubject(one) &&
      search.matches(one, promiseWords),
  );
  const pages = paged(found, PROMISES_ON_A_PAGE);
  const shownVotes = (promise) => promise.votes.filter(STATUSES[status]);
  const item = (one) =>
    h(
      "li.pair",
      {},
      h(
        "div",
        {},
        h("p.kicker", {}, joined([one.party, one.year], " ")),
        pledgeQuote(one, search),
        notes(figureTags(one), one.subject && subjectName(one.subject), pageName(one.page)),
      ),
      shownVotes(one).length
        ? h("ol.record.linked", {}, shownVotes(one).map(linkedVote(one, search)))
        : note(t("links.no_vote")),
    );
  const records = () =>
    found.flatMap((one) =>
      (shownVotes(one).length ? shownVotes(one) : [null]).map((vote) => linkRecord(one, vote)),
    );
  const unreviewed = sum(PROMISES.map((one) => one.votes.filter(STATUSES.unreviewed).length));
  return {
    lead: unreviewed > 0 && h("p.warning", {}, t("links.caution", { n: unreviewed })),
    controls: [
      pledgeSearchBox(),
      filter("party", t("by.maker"), parties, String, party),
      subjectControl(PROMISES),
      select(
        "status",
        t("votes.show"),
        statuses.map((one) => [one, t(`links.status.${one}`)]),
        status,
      ),
    ],
    results: [
      pages.bar(found.length > 0 && tools(csvButton(t("links.title"), records))),
      h("ol.quotes", {}, pages.shown.map(item)),
      pages.isPaged && pages.bar(),
    ],
  };
}

function linkPanel(key) {
  const promise = PROMISES.find((one) => key.startsWith(`${one.key}|`));
  const vote = promise?.votes.find((one) => key === `${promise.key}|${one.key}`);
  if (!vote) return null;
  return {
    kicker: joined([vote.assembly, vote.date, resultName(vote)]),
    title: billName(vote),
    content: [
      notes(linkTags(vote)),
      !vote.review && h("p.warning", {}, t("links.unreviewed")),
      pledgeQuote(promise),
      facts([
        [
          t("links.confidence"),
          !vote.review && vote.confidence != null && percent(vote.confidence),
        ],
        [t("links.note"), vote.note],
        [t("links.terms"), vote.terms?.join(", ")],
        [t("links.passage"), vote.passage],
      ]),
      evidenceOf(vote.group ?? promise.party, vote.cell, vote),
      vote.joint_group && note(t("links.group", vote)),
    ],
  };
}

PARTS.links = {
  source: () => t("links.source"),
  standfirst: () => t("standfirst.links"),
  figures() {
    const count = (status) =>
      whole(sum(PROMISES.map((one) => one.votes.filter(STATUSES[status]).length)));
    return [
      [whole(PROMISES.length), t("figures.promises")],
      [whole(PROMISES.filter((one) => standing(one).length).length), t("figures.linked")],
      [count("confirmed"), t("figures.confirmed")],
      [count("unreviewed"), t("figures.unreviewed")],
    ];
  },
  limits: () => t("method.links"),
};

VIEWS.push({ name: "links", part: "links", draw: drawLinks, panel: linkPanel });
