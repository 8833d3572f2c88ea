// Two systems side by side.
const PAGE = 20;
const MAX_CELLS = 1e6; // longer lines are compared as bags of words
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const TOKEN = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+|\\S`, "gu");
const form = document.querySelector("#sentences form");
const [count, lines, more] = ["count", "lines", "more"].map((id) => document.getElementById(id));

// `marks` are [start, stop, class], counted in `characters`.
function marked(characters, marks) {
  const cuts = [...new Set([0, characters.length, ...marks.flatMap(([a, b]) => [a, b])])];
  return cuts.sort((a, b) => a - b).slice(1).map((stop, n) => {
    const className = marks.filter(([a, b]) => a < stop && stop <= b).map((mark) => mark[2]).join(" ");
    return element("span", { className }, characters.slice(cuts[n], stop).join(""));
  });
}

// For each of `ours`, whether it is in a longest common subsequence with `theirs`.
function common(ours, theirs) {
  if (ours.length * theirs.length > MAX_CELLS) return ours.map((word) => theirs.includes(word));
  const rest = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--)
    for (let j = theirs.length - 1; j >= 0; j--)
      rest[i][j] = ours[i] === theirs[j] ? rest[i + 1][j + 1] + 1 : Math.max(rest[i + 1][j], rest[i][j + 1]);
  let j = 0;
  return ours.map((word, i) => {
    while (j < theirs.length && word !== theirs[j] && rest[i][j + 1] > rest[i + 1][j]) j++;
    return word === theirs[j] && ++j > 0;
  });
}

const words = (text) => text.match(TOKEN) ?? [];

function translation([text, , , origins], [rival], references) {
  const wanted = new Set(words(references.join(" ").toLowerCase()));
  const shared = common(words(text), words(rival));
  const differences = [...text.matchAll(TOKEN)].flatMap(({ 0: word, index }, n) =>
    shared[n] ? [] : [[index, index + word.length, wanted.has(word.toLowerCase()) ? "right" : "wrong"]]);
  const units = (characters) => [...text].slice(0, characters).join("").length;
  return marked(text.split(""), [...differences, ...origins.map(([a, b, kind]) => [units(a), units(b), kind])]);
}

const linkTo = (line) => addressWith("sentences", { ...Object.fromEntries(new FormData(form)), line });

function article({ number, line: [source, references, terms, expressions], pair }, from, to) {
  const cell = (label, side, ...content) =>
    element("div", {}, element("small", {}, label), element("p", side, ...content));
  const spans = { term: terms, mwe: expressions, oov: [...pair[0][2], ...pair[1][2]] };
  const marks = Object.entries(spans).flatMap(([kind, found]) => found.map((span) => [...span, kind]));
  const outputs = ["one", "other"].map((name, n) => {
    const label = `${form[name].selectedOptions[0].text} · ${pair[n][1].toFixed(1)}`;
    return cell(label, to, ...translation(pair[n], pair[1 - n], references));
  });
  return element(
    "article", {},
    cell(element("a", { href: linkTo(number) }, `Line ${number}`), from, ...marked([...source], marks)),
    cell("Reference", to, ...references.flatMap((text) => [element("br"), text]).slice(1)),
    ...outputs,
  );
}

async function showSentences(values) {
  restore(form, values);
  const [from, to, names, all] = await unpack(document.querySelectorAll(".packed")[form.set.selectedIndex]);
  if (String(values) !== String(address())) return;
  for (const select of [form.one, form.other]) {
    for (const option of select.options) option.disabled = !names.includes(option.value);
    if (!names.includes(select.value)) select.value = names[0];
  }
  const query = form.search.value.trim().toLowerCase();
  const gain = ({ pair }) => pair[1][1] - pair[0][1];
  const every = all.map((line, n) =>
    ({ number: n + 1, line, pair: [form.one, form.other].map(({ value }) => line[4][names.indexOf(value)]) }));
  const rows = every
    .filter(({ line, pair }) => [line[0], ...line[1], pair[0][0], pair[1][0]].join("\n").toLowerCase().includes(query))
    .sort((a, b) => ({ helped: -1, hurt: 1, file: 0 })[form.order.value] * (gain(a) - gain(b)));
  const alone = every[Number(values.get("line")) - 1];
  const shown = alone ? [alone] : rows.slice(0, Math.max(PAGE, Number(values.get("lines")) || 0));
  const [helped, hurt] = [1, -1].map((sign) => rows.filter((row) => sign * gain(row) > 0).length);
  const rest = shown.length < rows.length ? ` The first ${shown.length} are shown.` : "";
  count.replaceChildren(...(alone
    ? [`Line ${alone.number} of ${all.length}. `, element("a", { href: linkTo("") }, "Show the other lines")]
    : [`${rows.length} lines: ${helped} helped, ${hurt} hurt.${rest}`]));
  lines.replaceChildren(...shown.map((row) => article(row, from, to)));
  more.hidden = Boolean(alone) || !rest;
  more.onclick = () => remember("sentences", { lines: shown.length + PAGE });
}

views.push(showSentences);
keepInAddress(form, "sentences", ["line", "lines"]);
