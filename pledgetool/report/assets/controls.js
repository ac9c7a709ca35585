// What every part of the page uses: the data, the labels, and controls.
// Users' text only ever becomes a text node, never markup.

const DATA = JSON.parse(document.getElementById("data").textContent);
const SVG = "http://www.w3.org/2000/svg";
const NONE = "–";

function language() {
  return document.documentElement.lang;
}

/** The label at a dotted path, with each {name} filled in. A label may have a `one` form. */
function t(path, values = {}) {
  let label = path.split(".").reduce((table, key) => table?.[key], DATA.labels[language()]);
  if (label?.other) label = values.n === 1 ? label.one : label.other;
  return label?.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? whole(values[name]) : values[name],
  );
}

const WHOLE = new Intl.NumberFormat("en");
const whole = (value) => WHOLE.format(value);
const fixed = (value, digits) => value?.toFixed(digits).replace("-", "−") ?? NONE;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const distinct = (values) => [...new Set(values)].filter((value) => value != null);

/** Rounding never turns "some" into none or all. */
function percent(share, digits = 0) {
  const step = 10 ** -digits;
  const value = 100 * share;
  if (value > 0 && value < step / 2) return `<${step.toFixed(digits)}%`;
  if (value < 100 && value >= 100 - step / 2) return `>${(100 - step).toFixed(digits)}%`;
  return `${value.toFixed(digits)}%`;
}

/** Ignores case, width and the kind of apostrophe. */
function searchable(text) {
  return text.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'");
}

function searchTerms(query) {
  return searchable(query).split(/\s+/).filter(Boolean);
}

function fill(element, ...children) {
  const present = children.flat(Infinity).filter((child) => child != null && child !== false);
  element.replaceChildren();
  for (const child of present) element.append(child);
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** h("p.note", {lang: "en"}, "text") makes a paragraph of the class `note`. */
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = build(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

function section(id, ...children) {
  return h(
    "section",
    { id, "aria-labelledby": `${id}-title` },
    h("h2", { id: `${id}-title` }, t(`${id}.title`)),
    h("p.intro", {}, t(`${id}.intro`)),
    children,
  );
}

function figures(pairs) {
  const figure = ([value, label]) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h("dl.figures", {}, pairs.map(figure));
}

/** Controls that each set one key of `state`, and then call `changed`. */
function controlsFor(state, changed) {
  const set = (key, value) => {
    state[key] = value;
    changed(key);
  };
  return {
    /** Options are [value, label] or, for a group, [label, [options]]. */
    select(key, label, options) {
      const option = ([value, text]) =>
        Array.isArray(text)
          ? text.length > 0 && h("optgroup", { label: value }, text.map(option))
          : h("option", { value, selected: value === state[key] }, text);
      const onchange = (event) => set(key, event.target.value);
      const menu = h("select", { name: key, onchange }, options.map(option));
      return h("label.field", {}, h("span", {}, label), menu);
    },
    search(key, label) {
      const oninput = (event) => set(key, event.target.value);
      const box = h("input", { type: "search", name: key, value: state[key], oninput });
      return h("label.field.wide", {}, h("span", {}, label), box);
    },
    toggle(key, label, options) {
      const buttons = options.map(([value, text]) => {
        const onclick = (event) => {
          for (const each of buttons) each.ariaPressed = each === event.currentTarget;
          set(key, value);
        };
        const pressed = String(value === state[key]);
        return h("button", { type: "button", value, "aria-pressed": pressed, onclick }, text);
      });
      const group = { role: "group", "aria-label": label };
      return h("div.field", group, h("span", {}, label), h("div.toggle", {}, buttons));
    },
  };
}

/** Shows a long list a page at a time, so that the document stays small. */
function pager(state, redraw) {
  const [status, range] = [h("p.count", { role: "status" }), h("span")];
  const turn = (name, step) => {
    const onclick = () => {
      state.page += step;
      redraw();
      status.scrollIntoView({ block: "start" });
    };
    return h(`button.${name}`, { type: "button", onclick }, t(name));
  };
  const [previous, next] = [turn("previous", -1), turn("next", 1)];
  const element = h("div.pager", {}, previous, range, next);
  return {
    status,
    element,
    slice(items, size) {
      const last = Math.max(0, Math.ceil(items.length / size) - 1);
      state.page = Math.min(state.page, last);
      const start = state.page * size;
      const shown = items.slice(start, start + size);
      const places = { first: start + 1, last: start + shown.length, n: items.length };
      status.textContent = items.length ? t("range", places) : t("nothing");
      range.textContent = status.textContent;
      element.hidden = last === 0;
      previous.disabled = state.page === 0;
      next.disabled = state.page === last;
      return shown;
    },
  };
}

/** The first few of a list, and a button that shows more. */
function firstFew(items, step, draw) {
  const body = h("div");
  let count = step;
  const more = h("button.more", { type: "button", onclick: () => show((count += 3 * step)) });
  function show() {
    fill(body, items.length ? draw(items.slice(0, count)) : h("p.note", {}, t("nothing")));
    more.hidden = count >= items.length;
    more.textContent = t("more", { shown: count, n: items.length });
  }
  show();
  return [body, more];
}

function scroller(label, content) {
  return h("div.scroller", { role: "region", "aria-label": label, tabindex: 0 }, content);
}

/** A chart's figures as a table, which is built when it is first opened. */
function numbers(head, rows) {
  const line = ([name, ...values]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      values.map((value) => h("td", {}, value)),
    );
  const ontoggle = ({ target }) => {
    const names = h(
      "tr",
      {},
      head.map((name) => h("th", { scope: "col" }, name)),
    );
    const table = h("table", {}, h("thead", {}, names), h("tbody", {}, rows().map(line)));
    if (target.children.length === 1) target.append(scroller(t("numbers"), table));
  };
  return h("details.numbers", { ontoggle }, h("summary", {}, t("numbers")));
}

function showDetail(kicker, title, ...children) {
  const dialog = document.getElementById("detail");
  const close = h("button.close", { type: "button", onclick: () => dialog.close() }, t("close"));
  const head = [h("p.kicker", {}, kicker), h("h2", { id: "detail-title" }, title)];
  fill(dialog, h("div.sheet", {}, close, head, children));
  // The sheet fills the dialog, so a click on the dialog itself is one on its backdrop.
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.showModal();
}

function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return h(
    "dl.facts",
    {},
    known.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}
