// Two systems side by side. Users' text only ever reaches the page as text nodes.
"use strict";

const PAGE = 20;
const MAX_CELLS = 1e6; // longer lines are compared as bags of words
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const TOKEN = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+|\\S`, "gu");
const form = document.querySelector("#sentences form");
const [count, lines, more] = ["count", "lines", "more"].map((id) => document.getElementById(id));
const sets = [];

async function unpack(number) {
  const text = document.querySelectorAll(".packed")[number].textContent;
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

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
    cell(`Line ${number}`, from, ...marked([...source], marks)),
    cell("Reference", to, ...references.flatMap((text) => [element("br"), text]).slice(1)),
    ...outputs,
  );
}

async function show() {
  const chosen = form.set.value;
  const [from, to, names, all] = await (sets[chosen] ??= unpack(chosen));
  if (chosen !== form.set.value) return;
  for (const select of [form.one, form.other]) {
    for (const option of select.options) option.disabled = !names.includes(option.value);
    if (!names.includes(select.value)) select.value = names[0];
  }
  const query = form.search.value.trim().toLowerCase();
  const gain = ({ pair }) => pair[1][1] - pair[0][1];
  const rows = all
    .map((line, n) => ({ number: n + 1, line, pair: [form.one, form.other].map(({ value }) => line[4][names.indexOf(value)]) }))
    .filter(({ line, pair }) => [line[0], ...line[1], pair[0][0], pair[1][0]].join("\n").toLowerCase().includes(query))
    .sort((a, b) => form.order.value * (gain(a) - gain(b)));
  const [helped, hurt] = [1, -1].map((sign) => rows.filter((row) => sign * gain(row) > 0).length);
  count.textContent = `${rows.length} lines: ${helped} helped, ${hurt} hurt.`;
  lines.replaceChildren();
  more.onclick = () => {
    lines.append(...rows.splice(0, PAGE).map((row) => article(row, from, to)));
    more.hidden = !rows.length;
  };
  more.onclick();
}

form.addEventListener("input", show);
form.addEventListener("submit", (event) => event.preventDefault());
show();
