// Which screen is shown, and what all of them share: the address, the focus, notices and questions.

import { $ } from "./elements.js";

const NOTICE_MS = 8000;

let noticeTimer;
let offered; // the element that was last given the focus
let askedAbout;
let onMove;
let isReady = false;
let postponed;
let isGoingBack = false; // The browser takes a moment, and going back twice would leave the site.

/** The address's part after "#/": "ladder", "free", "new", or "" in the lobby. */
export const place = () => location.hash.slice(2);

/** Every other place is one step from the lobby, so the browser's Back leads there. */
export function go(to) {
  if (to === place() || isGoingBack) return;
  isGoingBack = to === "" && Boolean(history.state?.fromLobby);
  if (isGoingBack) return history.back();
  if (place() === "") history.pushState({ fromLobby: true }, "", `#/${to}`);
  else history.replaceState(history.state, "", `#/${to}`);
  moved();
}

function moved() {
  isGoingBack = false;
  postpone(undefined);
  document.querySelector("dialog[open]")?.close();
  onMove();
}

function postpone(act) {
  postponed = act;
  $("loading").classList.toggle("awaited", Boolean(act));
}

/** Do something once the saves have been checked. A later wish, or leaving the screen, takes its place. */
export function whenReady(act) {
  if (isReady) act();
  else postpone(act);
}

export function setReady(value) {
  isReady = value;
  const act = postponed;
  if (!isReady || !act) return;
  postpone(undefined);
  act();
}

/** With null no screen is shown, but the notices are. */
export function showScreen(name) {
  if ((document.querySelector("main:not([hidden])")?.id ?? null) === name) return;
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== name;
  (name ? $(name) : document.body).prepend($("notices"));
  scrollTo(0, 0);
  offered = null;
}

/** Name the element on which Enter should act. It gets the focus when it is new, or the focus has been lost. */
export function offerFocus(element) {
  if (document.querySelector("dialog[open]")) return;
  const { activeElement } = document;
  const isLost = activeElement === document.body || activeElement.disabled || activeElement.closest("[hidden]");
  if (element !== offered || isLost) element.focus({ preventScroll: true });
  offered = element;
}

export function notify(text) {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("toast").hidden = true), NOTICE_MS);
}

/**
 * Ask before something is lost. The choice that keeps it has the focus, and Escape calls neither function.
 * `session` is the one that the question is about, if any.
 */
export function confirmLoss(question, [keepLabel, keep], [loseLabel, lose], session) {
  askedAbout = session;
  $("question").textContent = question;
  $("keep").textContent = keepLabel;
  $("lose").textContent = loseLabel;
  $("confirm").onsubmit = ({ submitter }) => (submitter === $("lose") ? lose() : keep?.());
  $("confirm").showModal();
}

/** Close the question about a session, and tell whether there was one. */
export function withdrawQuestion(session) {
  if (!$("confirm").open || askedAbout !== session) return false;
  $("confirm").close();
  return true;
}

/** Do something that replaces a session's game, but ask first if the player has moved in it and it is not over. */
export function replaceGame(session, place, label, replace) {
  if (!session.isUnderway) return replace();
  const table = session.state.save.game?.table;
  const question = `Your ${table ? `game at table ${table}` : "free game"} is not finished.`;
  confirmLoss(question, ["Continue it", () => go(place)], [label, replace], session);
}

/** `listener` is called whenever the place has changed. */
export function followAddress(listener) {
  onMove = listener;
  addEventListener("popstate", moved);
  for (const button of document.querySelectorAll(".back")) button.addEventListener("click", () => go(""));
}
