// Draws the game as the server describes it: the board, the scores, the targets and the result.

import { $, circle, face, html, path, stars, tiles } from "./elements.js";

const YOU = { name: "You", face: "you", color: "blue" };

const listed = (names) => new Intl.ListFormat("en").format(names);

const playersAt = (table) => [YOU, ...table.opponents];

export function drawEmptyBoard(board) {
  $("board").setAttribute("viewBox", `-.35 -.35 ${board.width + 0.7} ${board.height + 0.7}`);
  $("frame").setAttribute("width", board.width + 0.6);
  $("frame").setAttribute("height", board.height + 0.6);
  $("cells").replaceChildren(...board.cells.map(({ cell, polygon }) => path([polygon], { "data-cell": cell })));
  const center = (name) => board.cells.find(({ cell }) => cell === name).center;
  $("starts").replaceChildren(...board.starts.map(({ cell, colors }) => circle(center(cell), 0.3, { class: colors[0] })));
  $("pieces").replaceChildren();
}

export function drawGame(table, game, helped, hasNext) {
  drawPieces(game);
  drawScores(table, game);
  drawTargets(table, game, helped);
  $("heading").textContent = `Table ${table.number}`;
  $("tray").hidden = game.winners !== null;
  $("result").hidden = game.winners === null;
  if (game.winners) drawResult(table, game, helped, hasNext);
}

function drawPieces(game) {
  // Pieces that are there already stay, so that only a new one drops in.
  const drawn = new Map([...$("pieces").children].map((element) => [element.dataset.move, element]));
  const lastOwn = game.pieces.findLastIndex(({ owner }) => owner === YOU.color);
  game.pieces.forEach(({ move, owner, outline }, index) => {
    const piece = drawn.get(move) ?? $("pieces").appendChild(tiles(outline, { class: owner, "data-move": move }));
    piece.classList.toggle("recent", index > lastOwn);
    drawn.delete(move);
  });
  for (const takenBack of drawn.values()) takenBack.remove();
}

function drawScores(table, game) {
  const cards = playersAt(table).map((player, seat) => {
    const out = game.out.includes(player.color) && !game.winners;
    const card = html(
      "li",
      { class: player.color },
      face(player),
      html("span", { class: "name" }, player.name),
      html("b", {}, game.scores[seat]),
      html("small", {}, game.winners?.includes(seat) ? "winner" : out ? "out" : ""),
    );
    card.classList.toggle("active", game.winners ? game.winners.includes(seat) : game.player === seat);
    card.classList.toggle("out", out);
    return card;
  });
  $("scores").replaceChildren(...cards);
}

function drawTargets(table, game, helped) {
  const targets = [1, table.two_stars, table.three_stars].map((lead, index) => {
    const kind = helped && index ? "forfeit" : game.lead >= lead ? "reached" : "";
    return html("li", { class: kind }, stars(index + 1, index + 1), index ? ` by ${lead}` : " win");
  });
  const standing = game.lead ? `${Math.abs(game.lead)} ${game.lead > 0 ? "ahead" : "behind"}` : "tied";
  $("targets").replaceChildren(...targets, html("li", { class: "lead" }, standing));
}

function drawResult(table, game, helped, hasNext) {
  $("stars").replaceChildren(stars(game.stars));
  $("verdict").textContent = verdict(table, game);
  $("remark").textContent = remark(table, game, helped, hasNext);
  $("next").hidden = !(game.stars && hasNext);
  $("again").classList.toggle("primary", $("next").hidden);
}

function verdict(table, game) {
  const winners = game.winners.map((seat) => playersAt(table)[seat].name);
  if (winners.length > 1) return `${listed(winners)} tie`;
  return game.stars ? `You win by ${game.lead}!` : `${winners[0]} wins`;
}

function remark(table, game, helped, hasNext) {
  if (!game.stars) return `You needed ${1 - game.lead} more to win.`;
  if (helped) return "A win with Undo or Hint is one star.";
  if (!hasNext) return "You have won all the tables.";
  return [`Win by ${table.two_stars} for two stars.`, `Win by ${table.three_stars} for three stars.`, "All three stars."][
    game.stars - 1
  ];
}

/** The line above the board, while no piece is refused. */
export function prompt(table, game) {
  if (game.winners) return `The game is over. ${verdict(table, game)}`;
  const skipped = playersAt(table).filter(({ color }) => game.skipped.includes(color));
  if (game.out.includes(YOU.color)) return "You are out: no piece fits. The others play on.";
  if (game.player !== 0) return `${playersAt(table)[game.player].name} is thinking…`;
  if (skipped.length) return `${areOut(skipped)} Your move.`;
  return game.can_undo ? "Your move: reach a bright dot." : "Your move: cover the blue ring.";
}

/** Who has gone out between two positions, or null. */
export function newlyOut(table, before, game) {
  const players = playersAt(table).filter(({ color }) => game.out.includes(color) && !before.out.includes(color));
  return players.length && !game.winners ? areOut(players) : null;
}

function areOut(players) {
  return `${listed(players.map(({ name }) => name))} ${players.length > 1 || players[0] === YOU ? "are" : "is"} out.`;
}
