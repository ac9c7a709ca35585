// The view's state. It lives in the address and nowhere else, so every view can be linked to.

const DATA = JSON.parse(document.getElementById("data").textContent);

/** These say where the reader is among the results. Other results start from the top. */
const isPlace = (key) =>
  ["open", "page", "columns", "sentence"].includes(key) || key.startsWith("more-");

const store = {
  state: new URLSearchParams(location.hash.slice(1)),
  /** On paper, lists are drawn whole. */
  printing: false,
  /** Called after each change, with the place to return to if it came from Back or Forward. */
  changed: (place) => {},

  get: (key) => store.state.get(key) ?? "",

  /** The value if it is one of those allowed, and else the first of them. */
  choice: (key, allowed) => (allowed.includes(store.get(key)) ? store.get(key) : allowed[0]),

  /** The address of the present view with these changes. An empty value removes its key. */
  address(changes) {
    const keepsPlace = Object.keys(changes).every((key) => isPlace(key) || key === "lang");
    const kept = [...store.state].filter(([key]) => keepsPlace || !isPlace(key));
    const entries = Object.entries({ ...Object.fromEntries(kept), ...changes });
    return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
  },

  set: (changes, options) => store.go(store.address(changes), options),

  /** Consecutive changes with the same `step`, such as a word's letters, are one step back. */
  go(address, { step = null } = {}) {
    store.notePlace();
    if (step && history.state.step === step) history.replaceState(history.state, "", address);
    else history.pushState({ step }, "", address);
    store.read();
  },

  notePlace() {
    const place = { scroll: scrollY, focus: document.activeElement?.dataset.key };
    history.replaceState({ ...history.state, place }, "");
  },

  read(place) {
    store.state = new URLSearchParams(location.hash.slice(1));
    store.changed(place);
  },
};

history.scrollRestoration = "manual";
addEventListener("popstate", () => store.read(history.state?.place));
addEventListener("scrollend", store.notePlace);
addEventListener("beforeunload", store.notePlace);

/**
 * The report's views, in the menu's order. Each has a `name`, the `part` that it belongs to, and
 * `draw()`, which gives its `controls` and `results`, and may give a `title`, `intro` and `lead`.
 * With `panel(key)` it gives the details of what `open` names.
 */
const VIEWS = [];
/** By part of the report: `standfirst()`, `figures()`, `source()`, `limits()` and `title()`. */
const PARTS = {};

const hasView = (name) => VIEWS.some((view) => view.name === name);

function currentView() {
  return VIEWS.find((view) => view.name === store.get("view")) ?? VIEWS[0];
}
