// Takes tables away as CSV, and charts as SVG and PNG.

const PICTURE = { width: 900, margin: 24, ink: "#1c2127", muted: "#5b636c" };
const PICTURE_FONT = 'Arial, "Hiragino Sans", "Noto Sans CJK JP", "Yu Gothic", sans-serif';
const LONGEST_CANVAS = 16000;

function save(blob, title, ending) {
  const name = title
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 80);
  const href = URL.createObjectURL(blob);
  h("a", { href, download: `${name.toLowerCase()}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function saveButton(format, title, onclick) {
  const label = t("save", { format, title });
  return h("button.save", { type: "button", onclick, title: label, "aria-label": label }, format);
}

/** A spreadsheet runs text that starts like a formula, so that gets an apostrophe before it. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One part of each row, as its fields' names and its cells. A field empty in all is left out. */
function csvColumns(parts) {
  const isUsed = (name) => name === "basis" || parts.some((part) => part[name] != null);
  const names = Object.keys(parts[0]).filter(isUsed);
  const cells = (part) => (part.written ??= names.map((name) => csvCell(part[name])).join());
  return { names, cells: parts.map(cells) };
}

/** A record is an object or, so that what many share is written once, a list of objects. */
function csvText(records) {
  if (!records.length) return "";
  const parts = Array.isArray(records[0])
    ? records[0].map((_, place) => records.map((record) => record[place]))
    : [records];
  const groups = parts.map(csvColumns).filter(({ names }) => names.length);
  const head = groups.flatMap(({ names }) => names.map((name) => t(`field.${name}`) ?? name));
  const lines = records.map((_, row) => groups.map(({ cells }) => cells[row]).join());
  // Without the byte order mark, Excel garbles all but ASCII.
  return [`\ufeff${head.join()}`, ...lines, ""].join("\r\n");
}

function csvButton(title, records) {
  return saveButton("CSV", title, () => {
    const bytes = new TextEncoder().encode(csvText(records()));
    save(new Blob([bytes], { type: "text/csv" }), title, "csv");
  });
}

/** A word of the results' vocabulary, for a CSV: in English as programs know it. */
const coded = (code, label) => (code == null ? null : language() === "en" ? code : label);

const tools = (...buttons) => h("div.tools", {}, buttons);

let ruler;

function textWidth(text, size, weight = 400) {
  ruler ??= document.createElement("canvas").getContext("2d");
  ruler.font = `${weight} ${size}px ${PICTURE_FONT}`;
  return ruler.measureText(text).width;
}

/** Text in a picture, in as many lines as it needs. Gives the `node` and its `height`. */
function wrapped(text, { x, y, width, size, weight = 400, fill = PICTURE.ink, anchor }) {
  const lines = [""];
  for (const [word] of (text ?? "").matchAll(/[!-ɏ]{1,40}\s*|.[、。）」]?/gsu)) {
    if (lines.at(-1) && textWidth((lines.at(-1) + word).trim(), size, weight) > width)
      lines.push("");
    lines[lines.length - 1] += word;
  }
  const line = (words, n) => svg("tspan", { x, y: y + size * (1 + 1.3 * n) }, words);
  const look = { "font-size": size, "font-weight": weight, fill, "text-anchor": anchor };
  return { node: svg("text", look, lines.map(line)), height: text ? lines.length * size * 1.3 : 0 };
}

/** `draw(width)` gives a chart's `node` and `height`. Around it go its title and its source. */
function picture({ title, about, draw }) {
  const { width, margin, muted } = PICTURE;
  const inner = width - 2 * margin;
  const words = (text, look) => wrapped(text, { x: 0, y: 0, width: inner, ...look });
  const source = t("source", { report: reportTitle(), source: PARTS[currentView().part].source() });
  const pieces = [
    words(title, { size: 22, weight: 700 }),
    words(about, { size: 13, fill: muted }),
    words(chosenFilters(), { size: 13, fill: muted }),
    draw(inner),
    words(source, { size: 11, fill: muted }),
  ];
  let y = margin;
  const placed = pieces
    .filter((piece) => piece.height)
    .map((piece) => {
      const group = svg("g", { transform: `translate(${margin} ${y})` }, piece.node);
      y += piece.height + 10;
      return group;
    });
  const height = Math.ceil(y + margin - 10);
  const frame = {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": PICTURE_FONT,
    lang: language(),
  };
  const image = svg(
    "svg",
    frame,
    svg("title", {}, title),
    svg("rect", { width, height, fill: "#fff" }),
    placed,
  );
  // XML has no way to write most control characters.
  const markup = new XMLSerializer()
    .serializeToString(image)
    .replace(/[\0-\x08\v\f\x0e-\x1f]/g, "");
  return { markup, width, height };
}

async function savePng(chart) {
  const { markup, width, height } = picture(chart);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const scale = Math.min(2, LONGEST_CANVAS / height);
  const canvas = h("canvas", {
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => save(blob, chart.title, "png"));
}

function saveSvg(chart) {
  save(new Blob([picture(chart).markup], { type: "image/svg+xml" }), chart.title, "svg");
}

/** A chart is `{title, about, draw, records}`. `content` is how the page itself shows it. */
function chartBlock(chart, ...content) {
  const buttons = tools(
    csvButton(chart.title, chart.records),
    saveButton("SVG", chart.title, () => saveSvg(chart)),
    saveButton("PNG", chart.title, () => savePng(chart)),
  );
  return block(chart.title, buttons, chart.about && note(chart.about), content);
}
