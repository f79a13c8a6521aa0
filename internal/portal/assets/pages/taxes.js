// The worked example follows the charge as it is typed.
for (const form of all("form[data-example]")) {
  let newest;
  form.addEventListener("input", async () => {
    newest?.abort();
    newest = new AbortController();

    const address = `${form.dataset.example}?${new URLSearchParams(new FormData(form))}`;
    const html = await fetch(address, { signal: newest.signal }).then((reply) => reply.text()).catch(() => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("example");
    if (fresh) document.getElementById("example").replaceChildren(...fresh.children);
  });
}
