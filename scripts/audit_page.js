// Hides the audit's cards that the search or a filter rules out.
"use strict";

const form = document.querySelector("form");
const menus = [...form.querySelectorAll("select")];
const cards = [...document.querySelectorAll("article")].map((element) => ({
  element,
  facets: JSON.parse(element.dataset.facets),
  text: [...element.querySelectorAll("h3, p, li")]
    .map((part) => part.textContent).join(" ").toLowerCase(),
}));

function showMatches() {
  const words = form.elements.search.value.toLowerCase().split(/\s+/);
  const chosen = menus.filter((menu) => menu.selectedIndex > 0);
  let shown = 0;
  for (const card of cards) {
    const matches = words.every((word) => card.text.includes(word)) &&
      chosen.every((menu) => card.facets[menu.name].includes(menu.value));
    card.element.hidden = !matches;
    shown += matches;
  }
  form.querySelector("output").textContent = `${shown} of ${cards.length} shown`;
}

form.addEventListener("input", showMatches);
form.addEventListener("change", showMatches);
form.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("pageshow", showMatches);
