// The sentences about a game.

const QUIET_EVENTS = ["place", "draw", "bury", "out", "back", "end"]; // The board and the scores show these.

const listed = (names) => new Intl.ListFormat("en").format(names);

export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** An event's sentence, without the names of cells, which the board does not show. */
export const sentence = ({ text, piece }) => `${capitalized(piece ? text.replace(/ \w+ [a-z]+\d\S*$/, "") : text)}.`;

/** What the last decision brought, other than a piece on the board. */
export const news = (game) =>
  game.events.filter(({ step, kind }) => step === game.step && !QUIET_EVENTS.includes(kind));

export const isOut = (game, seat) => game.seats[seat].colors.every((color) => game.out.includes(color));

/** Whether the winners are rivals, and not one team. */
export const isTie = ({ winners, seats }) => new Set(winners.map((seat) => seats[seat].side.join())).size > 1;

/** The players' names with a verb that agrees. */
function subject(names, singular, plural) {
  return `${listed(names)} ${names.length > 1 || names[0] === "You" ? plural : singular}`;
}

/** Every player who is out, and every color that is out while its player is not. */
function whoIsOut(game) {
  const seats = [...game.seats.keys()].filter((seat) => isOut(game, seat));
  const colors = game.out.filter((color) => !seats.some((seat) => game.seats[seat].colors.includes(color)));
  const rivals = seats.filter((seat) => seat !== game.seat).map((seat) => game.players[seat].name);
  const names = [...(seats.includes(game.seat) ? ["You"] : []), ...rivals, ...colors];
  return names.length ? `${capitalized(subject(names, "is", "are"))} out.` : "";
}

export function verdict(game) {
  const names = game.winners.map((seat) => game.players[seat].name);
  if (isTie(game)) return `${listed(names)} tie`;
  const { lead } = game.seats[game.winners[0]];
  const margin = game.reason === "resignation" ? "" : ` by ${lead}`;
  return subject(names, "wins", "win") + (game.winners.includes(game.seat) ? `${margin}!` : "");
}

/** The line above the board, while no piece is refused. */
export function situation(game) {
  if (game.winners) return `The game is over. ${verdict(game)}`;
  const happened = news(game).map(sentence).join(" ");
  if (game.player === game.seat) {
    const task = game.prompt[0].toLowerCase() + game.prompt.slice(1);
    const byOthers = news(game)
      .filter(({ seat }) => seat !== game.seat)
      .map(sentence)
      .join(" ");
    return `Your move: ${task} ${byOthers || whoIsOut(game)}`.trim();
  }
  if (happened) return happened;
  const thinking = `${game.players[game.player].name} is thinking…`;
  return `${game.resigned.includes(game.seat) ? "You have resigned." : whoIsOut(game)} ${thinking}`.trim();
}
