// Builds elements. Users' text only ever becomes a text node, never markup.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const distinct = (values) => [...new Set(values)].filter((value) => value != null);
const joined = (parts, separator = " · ") => parts.filter(Boolean).join(separator);

function fill(element, ...children) {
  element.replaceChildren();
  return append(element, children);
}

function append(element, children) {
  for (const child of children) {
    if (Array.isArray(child)) append(element, child);
    else if (child != null && child !== false) element.append(child);
  }
  return element;
}

function build(element, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return append(element, children);
}

/** h("p.note", {lang: "en"}, "text") makes a paragraph of the class `note`. */
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = build(document.createElement(tag), attributes, children);
  if (classes.length) element.classList.add(...classes);
  return element;
}

function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const note = (...children) => h("p.note", {}, children);
const tag = (text, kind = "plain") => h(`span.tag.${kind}`, {}, text);

/** Large numbers, from pairs of a value and what it counts. */
function figures(pairs) {
  const figure = ([value, label]) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h("dl.figures", {}, pairs.filter(Boolean).map(figure));
}

/** Pairs of a name and a value. One with no value is left out. */
function facts(pairs) {
  const fact = ([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : null);
  return h("dl.facts", {}, pairs.map(fact));
}

/** Small print under a quotation. */
function notes(...parts) {
  return h(
    "p.notes",
    {},
    parts
      .flat()
      .filter(Boolean)
      .map((part) => h("span", {}, part)),
  );
}

function scroller(label, content) {
  return h("div.scroller", { role: "region", "aria-label": label, tabindex: 0 }, content);
}
