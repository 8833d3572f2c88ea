// The entries that denoising dropped, by rule and with search.
const droppedForm = document.querySelector("#dropped form");
const ENTRIES = 10;

async function showDropped(values) {
  restore(droppedForm, values);
  const { lexicon, rule, entry } = droppedForm.elements;
  const all = await unpack(document.querySelectorAll(".packed-entries")[lexicon.selectedIndex]);
  if (String(values) !== String(address())) return;
  const query = entry.value.trim().toLowerCase();
  const rows = all.filter(([source, target, cause]) =>
    (!rule.value || cause === rule.value) && `${source}\n${target}`.toLowerCase().includes(query));
  const shown = rows.slice(0, Math.max(ENTRIES, Number(values.get("entries")) || 0));
  const [status, body, button] = ["[role=status]", "tbody", "button"].map((part) => document.querySelector(`#dropped ${part}`));
  status.textContent = `${shown.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")} entries.`;
  body.replaceChildren();
  for (const row of shown) body.append(element("tr", {}, ...row.map((text) => element("td", {}, element("bdi", {}, text)))));
  button.hidden = shown.length === rows.length;
  button.onclick = () => remember("dropped", { entries: 4 * shown.length });
}

if (droppedForm) {
  views.push(showDropped);
  keepInAddress(droppedForm, "dropped", ["entries"]);
}
