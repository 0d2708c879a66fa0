// Draws how the game stands: the scores, the strip with the targets or the direction, and the result.
// `table` is the ladder's, with its `next` table. Free play has none.

import { $, classes, face, html, stars, swatch } from "./elements.js";
import { ending, isOut, isTie, verdict } from "./wording.js";

export function drawStandings(game, table) {
  $("scores").replaceChildren(...game.seats.map((_, seat) => score(game, seat)));
  const lead = html("li", { class: "lead" }, standing(game));
  $("targets").replaceChildren(...(table ? targets(game, table) : facts(game)), lead);
  $("tray").hidden = game.winners !== null;
  $("result").hidden = game.winners === null;
  $("game").classList.toggle("over", game.winners !== null);
  $("outcome").hidden = game.winners === null;
  if (game.winners) drawResult(game, table);
}

/** A seat's score, and under it the parts that add up to it. */
function account(game, seat) {
  const row = (points, ...what) => html("p", {}, html("span", {}, ...what), html("span", {}, points));
  const terms = game.tally.terms[seat].map(({ color, points, text }) =>
    row(points > 0 ? `+${points}` : points, color ? swatch(color) : "", text),
  );
  const name = game.players[seat].name + (game.resigned.includes(seat) ? " (resigned)" : "");
  return html("li", {}, row(game.scores[seat], name), ...terms);
}

function standing({ seats, seat, resigned }) {
  if (resigned.includes(seat)) return "resigned";
  if (seats.length === 1) return "solo";
  const { lead } = seats[seat];
  return lead ? `${Math.abs(lead)} ${lead > 0 ? "ahead" : "behind"}` : "tied";
}

/** The card that a seat played last, for as long as it plays cards. */
function lastCard({ cards, player, turn, shared }, seat) {
  const { hand_size, pile_size, discards } = cards.holders[seat];
  const isInEffect = cards.in_effect && player === seat && turn !== shared;
  return hand_size + pile_size > 0 || isInEffect ? (cards.faces[discards.at(-1)]?.label ?? "") : "No cards";
}

function tag(game, seat) {
  if (game.resigned.includes(seat)) return "resigned";
  if (!game.winners) return isOut(game, seat) ? "out" : "";
  if (!game.winners.includes(seat)) return "";
  return isTie(game) ? "tie" : "winner";
}

function score(game, seat) {
  const [{ colors }, player] = [game.seats[seat], game.players[seat]];
  const active = game.winners ? game.winners.includes(seat) : game.player === seat;
  return html(
    "li",
    { class: classes({ [colors[0]]: true, active, out: !game.winners && isOut(game, seat) }) },
    face(player.face, colors[0]),
    html("span", { class: "name" }, player.name),
    ...(player.level ? [html("span", { class: "level" }, `level ${player.level}`)] : []),
    html("b", {}, game.scores[seat]),
    html("span", { class: classes({ colors: true, single: colors.length === 1 }) }, ...colors.map(swatch)),
    ...(game.cards ? [html("span", { class: "discard", title: "The last card played" }, lastCard(game, seat))] : []),
    html("small", {}, tag(game, seat)),
  );
}

function targets(game, table) {
  const { lead } = game.seats[game.seat];
  return [1, table.two_stars, table.three_stars].map((target, index) => {
    const kind = game.helped && index ? "forfeit" : lead >= target ? "reached" : "";
    return html("li", { class: kind }, stars(index + 1, index + 1), index ? ` by ${target}` : " win");
  });
}

function facts(game) {
  const { side, colors } = game.seats[game.seat];
  const arrow = game.direction > 0 ? "→" : "←";
  const order = Object.keys(game.points)
    .flatMap((color) => [arrow, swatch(color)])
    .slice(1);
  const direction = {
    id: "direction",
    role: "img",
    "aria-label": `Play goes ${game.direction > 0 ? "forwards" : "in reverse"}`,
  };
  return [
    game.cards && html("li", direction, ...order),
    game.shared && html("li", { class: "shared" }, swatch(game.shared), "shared"),
    side.length > colors.length && html("li", {}, ...side.map(swatch), "your team"),
    game.rounds && html("li", {}, `Round ${Math.min(game.round, game.rounds)} of ${game.rounds}`),
  ].filter(Boolean);
}

function drawResult(game, table) {
  $("stars").replaceChildren(...(table ? [stars(game.stars)] : []));
  $("ending").textContent = `The game is over. ${ending(game)}`;
  for (const id of ["tally", "sums"]) $(id).replaceChildren(...game.seats.map((_, seat) => account(game, seat)));
  $("verdict").textContent = verdict(game);
  $("remark").textContent = remark(game, table);
  $("other").hidden = Boolean(table);
  $("next").hidden = !(game.stars && table.next);
  $("again").classList.toggle("primary", $("next").hidden);
}

function remark(game, table) {
  if (game.resigned.includes(game.seat)) return "You resigned.";
  const { lead } = game.seats[game.seat];
  if (game.seats.length === 1 && !game.winners.length) return "Alone, you win by placing every piece.";
  if (lead <= 0 && game.seats.length > 1) return `You needed ${1 - lead} more to win.`;
  if (!table) return game.helped ? "You used Undo or Hint." : "";
  if (game.helped) return "A win with Undo or Hint is one star.";
  const goals = [`Win by ${table.two_stars} for two stars.`, `Win by ${table.three_stars} for three stars.`];
  return table.next ? (goals[game.stars - 1] ?? "All three stars.") : "You have won all the tables.";
}
