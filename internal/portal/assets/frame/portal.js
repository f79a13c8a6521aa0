// Every page works without scripts, which only save steps. The files in ../pages are joined after this one.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

for (const button of all("[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  });
}

for (const button of all("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

document.addEventListener("click", (event) => {
  for (const pop of all(".pop[open]")) pop.open = pop.contains(event.target);
});
document.addEventListener("keydown", (event) => {
  for (const pop of event.key === "Escape" ? all(".pop[open]") : []) {
    pop.open = false;
    pop.querySelector("summary").focus();
  }
});

// On a phone, menus scroll sideways.
for (const link of all("nav [aria-current]")) {
  link.parentElement.scrollLeft = link.offsetLeft - (link.parentElement.clientWidth - link.offsetWidth) / 2;
}

// Someone who moves by keyboard stays on their link.
function redraw(card, fresh) {
  const focused = card.querySelector("a:focus");
  card.replaceWith(fresh);
  all("a", fresh).find((link) => link.href === focused?.href)?.focus({ preventScroll: true });
}

// A card with data-refresh in it shows work under way, and is drawn again until that has ended.
async function refresh(wait) {
  const cards = all(".card");
  if (!document.querySelector("[data-refresh]")) return;
  await new Promise((resume) => setTimeout(resume, wait));
  const reply = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (reply?.redirected) return; // signed out
  const fresh = reply?.ok ? all(".card", new DOMParser().parseFromString(await reply.text(), "text/html")) : [];
  if (fresh.length === cards.length) {
    cards.forEach((card, i) => card.querySelector("[data-refresh]") && redraw(card, fresh[i]));
  }
  refresh(Math.min(wait * 1.2, 5000));
}
refresh(400);
