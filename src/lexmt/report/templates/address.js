// The page's view is kept in its address, as in #sentences&set=…&one=…&other=…&line=12. The first word is the
// section, and the rest are the values of the controls, so a reload, a link or Back restores them.
"use strict";

const views = []; // functions that each draw a part of the page from the address
const address = () => new URLSearchParams(location.hash.slice(1));

// The present address with these values, where an empty one removes its key.
function addressWith(section, values = {}) {
  const kept = new Map([...address(), ...Object.entries(values)]);
  return `#${[section, new URLSearchParams([...kept].filter(([, value]) => value))].join("&").replace(/&$/, "")}`;
}

function remember(section, values) {
  history.replaceState(null, "", addressWith(section, values));
  return draw();
}

function draw() {
  for (const link of document.querySelectorAll("nav a")) link.hash = addressWith(link.hash.slice(1).split("&")[0]);
  return Promise.all(views.map((view) => view(address())));
}

// A value that a list does not offer, as in a link to an earlier report, counts as none.
function restore(form, values) {
  for (const control of form.querySelectorAll("[name]")) {
    const value = values.get(control.name);
    const options = [...(control.options ?? [])];
    const option = options.find((one) => one.value === value) ?? options.find((one) => one.defaultSelected) ?? options[0];
    if (option) option.selected = true;
    else if (control.value !== (value ?? "")) control.value = value ?? "";
  }
}

// `reset` are further keys, which a new choice makes void.
function keepInAddress(form, section, reset) {
  const voided = Object.fromEntries(reset.map((key) => [key, ""]));
  form.addEventListener("input", () => remember(section, { ...Object.fromEntries(new FormData(form)), ...voided }));
  form.addEventListener("submit", (event) => event.preventDefault());
}

const unpacked = new Map();

// The JSON that an element holds, compressed.
function unpack(holder) {
  if (!unpacked.has(holder)) {
    const bytes = Uint8Array.from(atob(holder.textContent), (character) => character.charCodeAt(0));
    unpacked.set(holder, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return unpacked.get(holder);
}

// Users' text only ever reaches the page as text nodes.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

async function follow() {
  await draw();
  document.getElementById([...address().keys()][0])?.scrollIntoView();
}

addEventListener("hashchange", follow);
addEventListener("DOMContentLoaded", follow);
