// Puts the parts together. A change of language draws them again, from the state that they keep.

/** What is said of reading minutes does not hold for a votes table, nor the other way round. */
function limitsOf(part) {
  const { method } = DATA.labels[language()];
  if (part !== "votes") return method[part];
  return [...(FROM_MINUTES ? method.votes : []), ...(FROM_TABLE ? method.table : [])];
}

function method(parts) {
  const limits = parts.map((name) => {
    const points = limitsOf(name).map((point) => h("li", {}, point));
    return [parts.length > 1 && h("h3", {}, t(`title.${name}`)), h("ul.limits", {}, points)];
  });
  const stamps = DATA.made_by.map((stamp) => [h("code", {}, stamp), " "]);
  const origin = h("p.made-by", {}, stamps.length ? stamps : t("method.no_origin"));
  return section("method", limits, h("h3", {}, t("method.made_by")), origin);
}

function languageSwitch() {
  const button = ([code, labels]) => {
    const onclick = () => {
      document.documentElement.lang = code;
      drawPage();
      document.querySelector(`.languages [lang=${code}]`).focus();
    };
    const pressed = String(code === language());
    return h(
      "button",
      { type: "button", lang: code, "aria-pressed": pressed, onclick },
      labels.name,
    );
  };
  const group = { role: "group", "aria-label": t("language") };
  return h("div.toggle.languages", group, Object.entries(DATA.labels).map(button));
}

function drawPage() {
  const names = ["manifestos", "votes"].filter((name) => DATA[name]);
  const parts = names.map((name) => (name === "votes" ? votesPart() : manifestosPart()));
  const sections = [...parts.flatMap((part) => part.sections).filter(Boolean), method(names)];
  const link = ({ id }) => h("a", { href: `#${id}` }, t(`${id}.link`));
  document.title =
    DATA.title || (parts.length === 1 && parts[0].title) || t(`title.${names.join("+")}`);
  fill(
    document.getElementById("page"),
    h(
      "header",
      {},
      h("div.masthead", {}, h("p.kicker", {}, t("kicker")), languageSwitch()),
      h("h1", {}, document.title),
      parts.map((part) => [h("p.standfirst", {}, part.standfirst), figures(part.figures)]),
    ),
    h("nav", { "aria-label": t("contents") }, sections.map(link)),
    h("main", {}, sections),
  );
}

drawPage();
