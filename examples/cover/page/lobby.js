// The seven tables.

import { $, face, html, icon, stars } from "./elements.js";

export function drawLobby(tables, progress, running, sitDown) {
  const cards = tables.map((table, index) => {
    const { open, stars: won } = progress[index];
    const call = table.number === running ? "Continue" : won ? "Play again" : "Play";
    const card = html(
      "button",
      { class: open && !won ? "table current" : "table", "data-table": table.number },
      html("span", { class: "number" }, `Table ${table.number}`),
      html("span", { class: "faces" }, ...table.opponents.map(face)),
      html("span", { class: "names" }, table.opponents.map(({ name }) => name).join(", ")),
      stars(won),
      html("span", { class: "call" }, ...(open ? [call] : [icon("lock"), `Win table ${table.number - 1}`])),
    );
    card.disabled = !open;
    card.addEventListener("click", () => sitDown(table.number));
    return card;
  });
  $("tables").replaceChildren(...cards);
}
