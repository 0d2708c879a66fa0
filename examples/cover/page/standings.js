// Draws how the game stands: the scores, the strip with the targets or the direction, and the result.
// `table` is the ladder's, with the save's `helped` and its `next` table. Free play has none.

import { $, classes, face, html, stars, swatch } from "./elements.js";
import { isOut, isTie, verdict } from "./wording.js";

export function drawStandings(game, table) {
  $("scores").replaceChildren(...game.seats.map((_, seat) => score(game, seat)));
  const { lead } = game.seats[game.seat];
  const standing = html("li", { class: "lead" }, lead ? `${Math.abs(lead)} ${lead > 0 ? "ahead" : "behind"}` : "tied");
  $("targets").replaceChildren(...(table ? targets(table, lead) : facts(game)), ...(game.cards ? [] : [standing]));
  $("tray").hidden = game.winners !== null;
  $("result").hidden = game.winners === null;
  if (game.winners) drawResult(game, table);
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
  const discard = game.cards?.faces[game.cards.holders[seat].discards.at(-1)];
  return html(
    "li",
    { class: classes({ [colors[0]]: true, active, out: !game.winners && isOut(game, seat) }) },
    face(player.face, colors[0]),
    html("span", { class: "name" }, player.name),
    html("b", {}, game.scores[seat]),
    html("span", { class: classes({ colors: true, single: colors.length === 1 }) }, ...colors.map(swatch)),
    ...(game.cards ? [html("span", { class: "discard", title: "The last card played" }, discard?.label ?? "")] : []),
    html("small", {}, tag(game, seat)),
  );
}

function targets(table, lead) {
  return [1, table.two_stars, table.three_stars].map((target, index) => {
    const kind = table.helped && index ? "forfeit" : lead >= target ? "reached" : "";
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
    game.cards && html("li", { class: "opener" }, html("button", { onclick: () => $("menu").showModal() }, "Discards")),
  ].filter(Boolean);
}

function drawResult(game, table) {
  $("stars").replaceChildren(...(table ? [stars(game.stars)] : []));
  $("verdict").textContent = verdict(game);
  $("remark").textContent = remark(game, table);
  $("other").hidden = Boolean(table);
  $("next").hidden = !(game.stars && table.next);
  $("again").classList.toggle("primary", $("next").hidden);
}

function remark(game, table) {
  if (game.resigned.includes(game.seat)) return "You resigned.";
  const { lead } = game.seats[game.seat];
  if (lead <= 0) return `You needed ${1 - lead} more to win.`;
  if (!table) return "";
  if (table.helped) return "A win with Undo or Hint is one star.";
  const goals = [`Win by ${table.two_stars} for two stars.`, `Win by ${table.three_stars} for three stars.`];
  return table.next ? (goals[game.stars - 1] ?? "All three stars.") : "You have won all the tables.";
}
