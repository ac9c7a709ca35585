// Controls. Each shows one key of the store and sets it, and keeps nothing itself.
// `data-key` is how the keyboard's focus finds a control again once the view is redrawn.

/** A link to the present view with these changes. */
function link(changes, ...children) {
  return h("a", linkAttributes(changes), children);
}

function linkAttributes(changes) {
  return { href: store.address(changes), "data-key": JSON.stringify(changes) };
}

function setButton(key, value, attributes, ...children) {
  const own = { type: "button", name: key, value, "data-key": `${key}=${value}` };
  return h("button", { ...own, ...attributes }, children);
}

function field(label, control, kind = "plain") {
  return h(`label.field.${kind}`, {}, h("span", {}, label), control);
}

/** Options are [value, label]. There is no menu of only one. */
function select(key, label, options, chosen = store.get(key)) {
  if (options.length < 2) return null;
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const onchange = ({ target }) => store.set({ [key]: target.value });
  const menu = h("select", { name: key, "data-key": key, onchange }, options.map(option));
  return field(label, menu);
}

/** A menu whose first choice is not to filter. `chosen` may come from another view. */
function filter(key, label, values, nameOf = String, chosen = store.get(key)) {
  const options = distinct([...values, chosen || null]).map((value) => [
    value,
    nameOf(value) ?? value,
  ]);
  return (
    (values.length > 1 || chosen !== "") && select(key, label, [["", t("any")], ...options], chosen)
  );
}

function searchBox(key, label, example) {
  const oninput = ({ target }) => store.set({ [key]: target.value }, { step: key });
  const own = { type: "search", name: key, "data-key": key, value: store.get(key), oninput };
  return field(
    label,
    h("input", { ...own, placeholder: example, title: t("search_help") }),
    "wide",
  );
}

/** Buttons of which one is pressed: at first, the first. */
function toggle(key, label, values, nameOf, chosen = store.choice(key, values)) {
  if (values.length < 2) return null;
  const button = (value) =>
    setButton(key, value, { "aria-pressed": String(value === chosen) }, nameOf(value));
  const group = { role: "group", "aria-label": label };
  return h("div.field", group, h("span", {}, label), h("div.toggle", {}, values.map(button)));
}

/** What the filters are set to, for a printed page or a saved chart. */
function chosenFilters() {
  const describe = (one) => {
    const chosen = one.querySelector("option:checked, [aria-pressed=true]");
    const value = chosen ? chosen.value && chosen.textContent : one.querySelector("input").value;
    return value && t("named", { name: one.firstChild.textContent, value });
  };
  return joined([...document.querySelectorAll("main .controls .field")].map(describe));
}

/** One page of a long list, with the bars that go above and below it. */
function paged(items, size, { key = "page", range = "range", showing = 0 } = {}) {
  const last = store.printing ? 1 : Math.max(1, Math.ceil(items.length / size));
  const asked = Math.floor(Number(store.get(key))) || 1 + Math.floor(showing / size);
  const page = Math.min(last, Math.max(1, asked));
  const start = (page - 1) * size;
  const shown = last === 1 ? items : items.slice(start, start + size);
  const places = { first: start + 1, last: start + shown.length, n: items.length };
  const status = items.length ? t(range, places) : t("nothing");
  // A disabled button would lose the focus, so it only looks and sounds disabled.
  const turn = (name, to) =>
    setButton(
      key,
      to,
      { "data-key": `${key}-${name}`, "aria-disabled": (to < 1 || to > last) && "true" },
      t(name),
    );
  const bar = (...extras) =>
    h(
      "div.toolbar",
      {},
      h("p.count", {}, status),
      last > 1 && h("div.pager", {}, turn("previous", page - 1), turn("next", page + 1)),
      extras,
    );
  return { shown, isPaged: last > 1, bar };
}

/** The first few of a list, and a button for more, which hands the focus to the first new one. */
function firstFew(name, items, step, draw) {
  const key = `more-${name}`;
  const count = store.printing ? items.length : Math.max(step, Number(store.get(key)) || 0);
  const drawn = items.slice(0, count).map(draw);
  const leap = 3 * step;
  if (!store.printing && drawn[count - leap])
    build(drawn[count - leap], { tabindex: -1, "data-key": `${key}=${count}` }, []);
  const label = t("more", { shown: count, n: items.length });
  return {
    drawn,
    more: count < items.length && setButton(key, count + leap, { class: "more" }, label),
  };
}

function list(selector, name, items, step, draw) {
  const { drawn, more } = firstFew(name, items, step, draw);
  return items.length ? [h(selector, {}, drawn), more] : note(t("nothing"));
}

/** A part of a view under its own heading, with what can be taken away from it. */
function block(title, tools, ...children) {
  return h("section.block", {}, h("div.block-head", {}, h("h3", {}, title), tools), children);
}

/** Columns are [label, item => cell]. The first names the row. */
function dataTable(name, columns, items) {
  const [[, nameOf], ...others] = columns;
  const row = (item) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameOf(item)),
      others.map(([, cell]) => h("td", {}, cell(item))),
    );
  const head = h(
    "tr",
    {},
    columns.map(([label]) => h("th", { scope: "col" }, label)),
  );
  const { drawn, more } = firstFew(name, items, 60, row);
  const table = h("table.data", {}, h("thead", {}, head), h("tbody", {}, drawn));
  return [scroller(columns[0][0], table), more];
}
