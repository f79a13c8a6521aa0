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
