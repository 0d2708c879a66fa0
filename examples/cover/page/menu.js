// The menu: the rules, the downloads, and what has happened, with a picture of each piece and the effect of each card.

import { $, html, listItems, svg, swatch, tiles } from "./elements.js";
import { download } from "./files.js";
import { notify } from "./screens.js";
import { sentence } from "./wording.js";

const PICTURE_SIZE = 5.4; // in sides of a cell

function picture(piece) {
  const corner = [0, 1].map((axis) => {
    const values = piece.outline.flat().map((point) => point[axis]);
    return (Math.min(...values) + Math.max(...values) - PICTURE_SIZE) / 2;
  });
  const viewBox = [...corner, PICTURE_SIZE, PICTURE_SIZE].join(" ");
  return svg("svg", { class: "piece", viewBox, "aria-hidden": true }, tiles(piece, { class: piece.owner }));
}

function entry(game, event) {
  const effect = event.kind === "play" ? [html("small", {}, game.cards.faces[event.cards[0]].description)] : [];
  const color = event.kind === "resign" ? game.seats[event.seat].colors[0] : event.color;
  const mark = event.piece ? picture(event.piece) : swatch(color ?? "obstacle");
  return html("li", {}, mark, html("p", {}, sentence(game, event), ...effect));
}

export function drawRules(title, { summary, sentences }) {
  $("about").textContent = `${title}: ${summary}.`;
  $("menu-rules").replaceChildren(...listItems(sentences));
}

/** `format` is the file's suffix. */
export async function downloadGame(session, format) {
  try {
    download(`cover-game.${format}`, (await session.ask("download", { format })).text);
  } catch (refusal) {
    notify(`That did not work: ${refusal.message}.`);
  }
}

export function drawMenu(game) {
  $("download-blksgf").hidden = !game.has_record;
  $("redealt").hidden = !game.hides_cards;
  $("log").replaceChildren(...game.events.toReversed().map((event) => entry(game, event)));
}
