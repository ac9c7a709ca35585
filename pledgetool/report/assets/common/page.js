// Draws the page from the store, and puts the reader's focus and place back afterwards.

const [main, dialog] = [document.querySelector("main"), document.querySelector("dialog")];
const announcer = document.querySelector("[role=status]");
/** The state that the page shows, less the open panel. */
let drawn = { address: null, view: null, width: null };

function reportTitle() {
  const parts = Object.keys(PARTS);
  if (parts.length > 1) return DATA.title || t("title.links");
  return DATA.title || PARTS[parts[0]].title?.() || t(`title.${parts[0]}`);
}

function limitsOf(names) {
  const limits = (name) => [
    names.length > 1 && h("h3", {}, t(`title.${name}`)),
    h(
      "ul.limits",
      {},
      PARTS[name].limits().map((point) => h("li", {}, point)),
    ),
  ];
  const stamps = DATA.made_by.map((stamp) => [h("code", {}, stamp), " "]);
  return [
    names.map(limits),
    h("h3", {}, t("method.made_by")),
    h("p.made-by", {}, stamps.length ? stamps : t("method.no_origin")),
  ];
}

VIEWS.push({ name: "method", draw: () => ({ results: limitsOf(Object.keys(PARTS)) }) });

async function copyLink({ currentTarget: button }) {
  // The link opens in the language that its sender saw.
  await navigator.clipboard.writeText(new URL(store.address({ lang: language() }), location.href));
  button.textContent = announcer.textContent = t("copied");
  setTimeout(() => (button.textContent = t("copy_link")), 2000);
}

const copyButton = () =>
  navigator.clipboard && h("button", { type: "button", onclick: copyLink }, t("copy_link"));

function drawFrame(view) {
  const languageButton = ([code, { name }]) =>
    setButton("lang", code, { lang: code, "aria-pressed": String(code === language()) }, name);
  const languages = h(
    "div.toggle",
    { role: "group", "aria-label": t("language") },
    Object.entries(DATA.labels).map(languageButton),
  );
  const printButton = h("button", { type: "button", onclick: () => print() }, t("print"));
  fill(
    document.querySelector("header"),
    h("h1", {}, reportTitle()),
    h("div.actions", {}, copyButton(), printButton, languages),
  );
  const entry = ({ name }) =>
    h(
      "a",
      { ...linkAttributes({ view: name, who: "" }), "aria-current": name === view.name && "page" },
      t(`${name}.link`),
    );
  const menu = fill(document.querySelector("nav"), VIEWS.map(entry));
  menu.ariaLabel = t("contents");
  const part = PARTS[view.part];
  fill(
    document.querySelector("footer"),
    part && [
      note(
        t("source", { report: reportTitle(), source: part.source() }),
        " ",
        !store.printing && link({ view: "method" }, t("method.title")),
      ),
      store.printing && limitsOf([view.part]),
    ],
  );
}

function drawView(view) {
  const {
    title = t(`${view.name}.title`),
    intro = t(`${view.name}.intro`),
    lead,
    controls,
    results,
  } = view.draw();
  document.title = view === VIEWS[0] ? reportTitle() : `${title} · ${reportTitle()}`;
  const box = document.activeElement;
  // Replacing a search box would break off the typing of Japanese, and close a phone's keyboard.
  if (
    view === drawn.view &&
    box.type === "search" &&
    box.value === store.get(box.name) &&
    !store.printing
  ) {
    fill(main.querySelector(".results"), results);
    return;
  }
  const part = view === VIEWS.find((one) => one.part === view.part) && PARTS[view.part];
  fill(
    main,
    part && h("div.summary", {}, h("p.standfirst", {}, part.standfirst()), figures(part.figures())),
    h("h2", { tabindex: -1 }, title),
    h("p.intro", {}, intro),
    lead,
    h("div.controls", {}, controls),
    h("div.results", {}, results),
  );
  if (store.printing) main.querySelector(".controls").replaceWith(note(chosenFilters()));
}

function drawPanel(view) {
  const panel = store.get("open") && view.panel?.(store.get("open"));
  if (!panel) return dialog.close();
  const close = h("button", { type: "button", onclick: closePanel, autofocus: true }, t("close"));
  fill(
    dialog,
    h(
      "div.sheet",
      {},
      h("div.actions", {}, copyButton(), close),
      h("p.kicker", {}, panel.kicker),
      h("h2", { id: "panel-title" }, panel.title),
      panel.content,
    ),
  );
  if (!dialog.open) dialog.showModal();
  close.focus();
}

/** A panel that was opened from its view is one step, so closing it is going back. */
function closePanel() {
  if (history.state?.step === "open") history.back();
  else store.set({ open: "" });
}

const controlOf = (key) => key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);

function draw(place) {
  const [view, focus] = [currentView(), document.activeElement?.dataset.key];
  const address = store.address({ open: "" });
  const focal = store.get("who") + store.get("sentence");
  const isNewView =
    view !== drawn.view ||
    (focal !== drawn.focal && !store.get("page") && document.activeElement.matches("a, body"));
  const isFirst = drawn.view === null;
  if (address !== drawn.address) {
    document.documentElement.lang = language();
    drawView(view);
    drawFrame(view);
    drawn = { address, view, focal, width: innerWidth };
    announcer.textContent = main.querySelector(".count")?.textContent ?? "";
  }
  if (store.printing) return;
  drawPanel(view);
  const chosen = main.querySelector(".chosen");
  if (isNewView) {
    const [menu, entry] = [document.querySelector("nav"), document.querySelector("[aria-current]")];
    menu.scrollLeft = entry.offsetLeft - (menu.clientWidth - entry.clientWidth) / 2;
  }
  if (place) {
    scrollTo(0, place.scroll);
    if (!dialog.open) controlOf(place.focus)?.focus({ preventScroll: true });
  } else if (isNewView && chosen) {
    chosen.focus({ preventScroll: true });
    chosen.scrollIntoView({ block: "center" });
  } else if (isNewView && !isFirst) {
    scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
    main.querySelector("h2").focus({ preventScroll: true });
  } else if (!dialog.open && focus && document.activeElement.dataset.key !== focus) {
    const control = controlOf(focus) ?? main.querySelector("h2");
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "nearest" });
  }
}

function redraw(place = { scroll: scrollY, focus: document.activeElement?.dataset.key }) {
  drawn.address = null;
  draw(place);
}

let placeOnScreen;

function setPrinting(printing) {
  if (printing === store.printing) return;
  if (printing) placeOnScreen = { scroll: scrollY, focus: document.activeElement?.dataset.key };
  store.printing = printing;
  redraw(placeOnScreen);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button[name], a[href^='#']");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (control.ariaDisabled) return;
  const address = control.name
    ? store.address({ [control.name]: control.value })
    : control.getAttribute("href");
  const opensPanel = !dialog.open && new URLSearchParams(address.slice(1)).has("open");
  store.go(address, { step: opensPanel ? "open" : null });
});

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  closePanel();
});
// Selecting a quote may end on the backdrop. Only a press that also starts there closes it.
let pressed;
dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener(
  "click",
  ({ target }) => target === dialog && pressed === dialog && closePanel(),
);

addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
addEventListener("resize", () => innerWidth !== drawn.width && !store.printing && redraw());

store.changed = draw;
draw(history.state?.place);
