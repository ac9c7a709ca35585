// Search: whole words, "phrases", alternatives with OR, -exclusions, and * for a word's rest.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/u;
const LETTER = "[a-z0-9ß-öø-ɏα-ωа-я]";
const DIGITS = "〇一二三四五六七八九";
const UNITS = { 千: 1000, 百: 100, 十: 10 };
const NUMERAL = `[${DIGITS}千百十]`;
const NUMBER = new RegExp(`(\\d[\\d,]*\\d|\\d|${NUMERAL}+|元(?=年))`);

/** Ignores case, width, accents, and the kind of apostrophe or dash. */
function folded(text) {
  if (/^[\0-\x7f]*$/.test(text)) return text.toLowerCase();
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  return plain.toLowerCase().replace(/[‘’]/g, "'").replace(/[‐–]/g, "-");
}

function numberValue(written) {
  if (written === "元") return 1;
  if (/\d/.test(written)) return Number(written.replaceAll(",", ""));
  let [total, digits] = [0, 0];
  for (const sign of written) {
    if (sign in UNITS) [total, digits] = [total + (digits || 1) * UNITS[sign], 0];
    else digits = 10 * digits + DIGITS.indexOf(sign);
  }
  return total + digits;
}

const digitsPattern = (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ",?");

/** 21, 二一 and 二十一 are one number, which is no part of 121. */
function numberPattern(written) {
  const value = numberValue(written);
  if (!Number.isSafeInteger(value) || /^[0〇]./.test(written)) return written;
  const spellings = [String(value).replace(/\d/g, (digit) => DIGITS[digit])];
  if (!/[\d元]/.test(written)) spellings.push(written);
  if (value >= 10 && value < 10000) {
    const place = ([unit, size]) => {
      const digit = Math.floor(value / size) % 10;
      return digit ? `${DIGITS[digit]}${digit === 1 ? "?" : ""}${unit}` : "";
    };
    spellings.push(
      Object.entries(UNITS).map(place).join("") + (value % 10 ? DIGITS[value % 10] : ""),
    );
  }
  const ways = [
    `(?<!\\d)${digitsPattern(String(value))}(?!\\d)`,
    `(?<!${NUMERAL})(?:${spellings.join("|")})(?!${NUMERAL})`,
    value === 1 && "元(?=年)",
  ];
  return `(?:${joined(ways, "|")})`;
}

function literalPattern(text, gap) {
  const escaped = text.replace(/[.+?^${}()|[\]\\]/g, "\\$&");
  return escaped.replace(/\*+|[\s-]+/g, (sign) => (sign[0] === "*" ? `${LETTER}*` : gap));
}

function pluralPattern(pattern) {
  if (/[a-z][^aeiou]y$/.test(pattern)) return `${pattern.slice(0, -1)}(?:y|ies)`;
  if (/(s|x|z|ch|sh)$/.test(pattern)) return `${pattern}(?:es)?`;
  return /[a-z]{3}$/.test(pattern) ? `${pattern}s?` : pattern;
}

/** Japanese has no spaces between its words, so there any stretch of text matches. */
function termPattern(term, exact) {
  if (UNSPACED.test(term)) {
    const piece = (text, place) =>
      place % 2 ? numberPattern(text) : literalPattern(text, "[\\s-]*");
    return term.split(NUMBER).map(piece).join("");
  }
  if (/^\d[\d,]*$/.test(term)) {
    return `(?<!\\d[,.]?)${digitsPattern(term.replaceAll(",", ""))}(?![,.]?\\d)`;
  }
  // A leading * only lifts the need for a word to start there.
  const start = new RegExp(`^${LETTER}`).test(term) ? `(?<!${LETTER})` : "";
  const end = new RegExp(`${LETTER}$`).test(term) ? `(?!${LETTER})` : "";
  const plain = literalPattern(term.replace(/^\*+/, ""), "[\\s-]+");
  return start + (exact ? plain : pluralPattern(plain)) + end;
}

/** Every group must match, by any one of its alternatives. */
function parseQuery(query) {
  const [groups, unwanted] = [[], []];
  const spaced = query
    .normalize("NFKC")
    .replace(/[“”「」]/g, '"')
    .replaceAll("|", " OR ");
  let isAlternative = false;
  for (const [token, minus, quoted, word] of spaced.matchAll(/(-?)(?:"([^"]*)"?|([^\s"]+))/g)) {
    if (["OR", "or", "または"].includes(token)) {
      isAlternative = groups.length > 0;
      continue;
    }
    const term = folded(quoted ?? word).trim();
    if (/^[*-]*$/.test(term)) continue;
    const pattern = termPattern(term, quoted !== undefined);
    if (minus) unwanted.push(pattern);
    else if (isAlternative) groups.at(-1).push(pattern);
    else groups.push([pattern]);
    isAlternative = false;
  }
  return { groups, unwanted };
}

/** `matches` keeps an item's folded text on it, for the next search. */
function searchFor(query) {
  const { groups, unwanted } = parseQuery(query);
  const any = (patterns, flags) => new RegExp(patterns.join("|") || "(?!)", flags);
  const [needed, barred, found] = [
    groups.map((one) => any(one)),
    any(unwanted),
    any(groups.flat(), "g"),
  ];
  const active = groups.length + unwanted.length > 0;
  return {
    active,
    matches(item, textOf) {
      if (!active) return true;
      const text = (item.folded ??= folded(textOf(item)));
      return needed.every((one) => one.test(text)) && !(unwanted.length && barred.test(text));
    },
    marked: (text) => (groups.length && text ? highlighted(text, found) : text),
  };
}

/** Folding can change a text's length, so each folded character notes where it came from. */
function highlighted(text, pattern) {
  const [origins, pieces] = [[], []];
  let [plain, offset, done] = ["", 0, 0];
  for (const [sign] of text.matchAll(/.[\p{M}ﾞﾟ]*/gsu)) {
    plain += folded(sign);
    while (origins.length < plain.length) origins.push(offset);
    offset += sign.length;
  }
  for (const { 0: match, index } of plain.matchAll(pattern)) {
    const [start, end] = [origins[index], origins[index + match.length] ?? text.length];
    pieces.push(text.slice(done, start), h("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}
