// The sentences about a game.

const QUIET_EVENTS = ["place", "draw", "bury", "out", "back", "end"]; // The board and the scores show these.
const YOUR_VERBS = { has: "have", passes: "pass" }; // The others only lose their "s".

const listed = (names) => new Intl.ListFormat("en").format(names);

export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

const seatOf = (game, color) => game.seats.findIndex(({ colors }) => colors.includes(color));

/** "your" or "Pip's", or the color's own name if it is nobody's. */
function whose(game, color) {
  const seat = seatOf(game, color);
  return seat === game.seat ? "your" : `${game.players[seat]?.name ?? color}'s`;
}

const owned = (game, color) => (color === game.shared ? color : `${whose(game, color)} ${color}`);

/** One of the kit's sentences, without the codes of pieces, which the page does not show. A name like Long-I stays. */
export const withoutCodes = (game, text) =>
  text
    .replace(/(\w+)'s [A-Z\d]\w*(?=[.,]?( |$))/, (_, color) => `${whose(game, color)} piece`)
    .replace(/\bits [A-Z\d]\w*(?=[.,]?( |$))/, "its piece")
    .replace(/\bplaces [A-Z\d]\w*(?=[.,]?( |$))/, "places a piece")
    .replace(`Place ${game.first_piece} `, "Place the given piece ")
    .replace(`must be ${game.first_piece}.`, "must be the given piece.");

/** Who an event is about. That is a player, unless it only happened to one color of several. */
function actor(game, { seat, color, kind }) {
  const owner = seatOf(game, color);
  const isOnlyColor = game.seats[owner]?.colors.length === 1;
  if (seat === null && !isOnlyColor) return { name: owned(game, color) };
  const { name } = game.players[seat ?? owner];
  const isForShared = color === game.shared && kind !== "resign";
  return { name: isForShared ? `${name}, for ${color},` : name, isYou: (seat ?? owner) === game.seat };
}

/** An event's sentence. The kit's begins with a color, and ends with the cells of its piece, if it has one. */
export function sentence(game, event) {
  if (event.kind === "end") return `${capitalized(event.text.split(":")[0])}. ${verdict(game)}`;
  const { name, isYou } = actor(game, event);
  const text = event.piece ? event.text.replace(/ \w+ \S+$/, "") : event.text;
  const [, verb, ...rest] = withoutCodes(game, text).split(" ");
  const words = isYou ? [YOUR_VERBS[verb] ?? verb.replace(/s$/, ""), ...rest] : [verb, ...rest];
  const possessive = isYou && event.color !== game.shared ? "your" : "its";
  return `${capitalized(name)} ${words.map((word) => (word === "its" ? possessive : word)).join(" ")}.`;
}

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
  const you = seats.includes(game.seat) ? ["You"] : [];
  const names = [...you, ...rivals, ...colors.map((color) => owned(game, color))];
  return names.length ? `${capitalized(subject(names, "is", "are"))} out.` : "";
}

export function verdict(game) {
  if (game.seats.length === 1) return game.winners.length ? "You placed every piece!" : "Some pieces are left";
  const names = game.winners.map((seat) => game.players[seat].name);
  if (isTie(game)) return names.length > 2 ? `${names.length} players tie` : `${listed(names)} tie`;
  const { lead } = game.seats[game.winners[0]];
  const margin = game.reason === "resignation" ? "" : ` by ${lead}`;
  const ending = game.helped ? ", with help" : "!";
  return subject(names, "wins", "win") + (game.winners.includes(game.seat) ? margin + ending : "");
}

/** Why the game is over. The kit would name those who resigned by their colors. */
export const ending = ({ reason, resigned, players, tally }) =>
  reason === "resignation" ? `${listed(resigned.map((seat) => players[seat].name))} resigned.` : tally.ending;

/** The line above the board, while no piece is refused. */
export function situation(game) {
  if (game.winners) return `${ending(game)} ${verdict(game)}`;
  const told = (events) => events.map((event) => sentence(game, event)).join(" ");
  if (game.player === game.seat) {
    const prompt = withoutCodes(game, game.prompt);
    const byOthers = told(news(game).filter(({ seat }) => seat !== game.seat));
    return `Your move: ${prompt[0].toLowerCase()}${prompt.slice(1)} ${byOthers || whoIsOut(game)}`.trim();
  }
  const { name, level, is_slow } = game.players[game.player];
  const thinking = is_slow ? `${name} is thinking. Level ${level} takes a while…` : `${name} is thinking…`;
  if (news(game).length) return `${told(news(game))} ${is_slow ? thinking : ""}`.trim();
  return `${game.resigned.includes(game.seat) ? "You have resigned." : whoIsOut(game)} ${thinking}`.trim();
}
