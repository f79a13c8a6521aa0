// Every page works without this file, which only saves steps.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

for (const button of all("[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  });
}

for (const every of all("[data-all]")) {
  const boxes = all("tbody [type=checkbox]", every.form);
  every.hidden = false;
  every.form.addEventListener("change", (event) => {
    if (event.target === every) boxes.forEach((box) => (box.checked = every.checked));
    const ticked = boxes.filter((box) => box.checked).length;
    every.checked = ticked === boxes.length;
    every.indeterminate = ticked > 0 && !every.checked;
    every.form.querySelector("[data-selected]").textContent = `${ticked} selected`;
  });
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

for (const input of all("[name=timezone]")) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  input.list.replaceChildren(...Intl.supportedValuesOf("timeZone").map((zone) => new Option("", zone)));
}

// A saved page's own time says when its prices were shown. A time that the user types goes before it.
for (const exact of all("[name=modifiedAt]")) {
  const { page, savedAt } = exact.form.elements;
  page.addEventListener("change", () => {
    if (!page.files.length) return;
    const at = new Date(page.files[0].lastModified);
    exact.value = at.toISOString();
    savedAt.value = at.toLocaleString("sv-SE", { timeZone: exact.dataset.zone }).slice(0, 16).replace(" ", "T");
  });
  savedAt.addEventListener("input", () => (exact.value = ""));
}

for (const frame of all(".letter iframe")) {
  const fit = () => {
    const body = frame.contentDocument?.body;
    if (body?.firstChild) frame.style.height = `${body.offsetHeight}px`;
  };
  frame.addEventListener("load", fit);
  addEventListener("resize", fit);
  fit();
}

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
