for (const input of all("[name=timezone]")) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  input.list.replaceChildren(...Intl.supportedValuesOf("timeZone").map((zone) => new Option("", zone)));
}
