for (const frame of all(".letter iframe")) {
  const fit = () => {
    const body = frame.contentDocument?.body;
    if (body?.firstChild) frame.style.height = `${body.offsetHeight}px`;
  };
  frame.addEventListener("load", fit);
  addEventListener("resize", fit);
  fit();
}
