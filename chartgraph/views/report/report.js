"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function sortRows(header) {
  const body = header.closest("table").tBodies[0];
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  const key = (row) => row.cells[header.cellIndex];
  const order = (row) => Number(key(row).dataset.order ?? -Number.MAX_VALUE);
  const compare = (a, b) =>
    order(a) - order(b) || key(a).textContent.localeCompare(key(b).textContent);
  body.append(...[...body.rows].sort((a, b) => sign * compare(a, b)));
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
}

function filterRows(input) {
  const wanted = input.value.trim().toLowerCase();
  for (const row of all("tbody tr", input.closest("figure"))) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
}

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function drawNetwork() {
  const chosen = document.getElementById("symptom").value;
  const limit = Number(document.getElementById("strictness").value);
  const between = document.getElementById("between").checked;
  const partners = new Map();
  for (const link of all(".link")) {
    const { first, second, q, summary } = link.dataset;
    const hidden = Number(q) > limit || (!between && link.classList.contains("between"));
    const touches = first === chosen || second === chosen;
    link.classList.toggle("hidden", hidden);
    link.classList.toggle("chosen", touches);
    link.classList.toggle("faded", chosen !== "" && !touches);
    if (touches && !hidden) partners.set(first === chosen ? second : first, summary);
  }
  for (const node of all(".node")) {
    const { name } = node.dataset;
    node.classList.toggle("chosen", name === chosen);
    node.classList.toggle("faded", chosen !== "" && name !== chosen && !partners.has(name));
  }
  describe(document.querySelector(".node.chosen"), partners);
}

function describe(node, partners) {
  const details = document.getElementById("details");
  if (!node) {
    details.replaceChildren("Choose a symptom, here or in the picture, to list what goes with it.");
    return;
  }
  const list = document.createElement("ul");
  list.append(...[...partners].map(([name, summary]) => element("li", `${name}: ${summary}`)));
  const { name, patients } = node.dataset;
  const ending = partners.size ? " It goes with:" : " It has no link to show.";
  details.replaceChildren(element("strong", name), `, in ${patients} patients.${ending}`, list);
}

function choose(node) {
  const menu = document.getElementById("symptom");
  menu.value = menu.value === node.dataset.name ? "" : node.dataset.name;
  drawNetwork();
}

for (const button of all("th button")) button.onclick = () => sortRows(button.parentElement);
for (const input of all("input[type=search]")) input.oninput = () => filterRows(input);
for (const control of all(".controls select, .controls input")) control.onchange = drawNetwork;
for (const node of all(".node")) {
  node.onclick = () => choose(node);
  node.onkeydown = (event) => {
    if (event.key === "Enter") choose(node);
  };
}
if (document.getElementById("network")) drawNetwork();
