// The Giant setting: large, high in contrast, and with a pattern for each color. style.css does the rest.

import { parsed, read, write } from "./storage.js";

const KEY = "polyblok-cover-settings";

const switches = document.querySelectorAll(".giant-switch");

function apply(isOn) {
  document.documentElement.classList.toggle("giant", isOn);
  for (const button of switches) button.setAttribute("aria-pressed", isOn);
}

export function offerGiant() {
  const load = () => apply(parsed(read(KEY))?.giant === true);
  for (const button of switches) {
    button.addEventListener("click", () => {
      const giant = button.getAttribute("aria-pressed") === "false";
      write(KEY, JSON.stringify({ format: KEY, version: 1, giant }));
      apply(giant);
    });
  }
  addEventListener("storage", ({ key }) => key === KEY && load());
  load();
}
