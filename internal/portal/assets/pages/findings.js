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
