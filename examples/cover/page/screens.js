// Which screen is shown, and what all of them share: the address, the focus, notices and questions.

import { $ } from "./elements.js";

const NOTICE_MS = 8000;
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

let noticeTimer;
let offered; // the element that was last given the focus
let onMove;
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
  document.querySelector("dialog[open]")?.close();
  onMove();
}

export function showScreen(name) {
  if (!$(name).hidden) return;
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== name;
  $(name).prepend($("notices"));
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

/** Ask before something is lost. The choice that keeps it has the focus, and Escape calls neither function. */
export function confirmLoss(question, [keepLabel, keep], [loseLabel, lose]) {
  $("question").textContent = question;
  $("keep").textContent = keepLabel;
  $("lose").textContent = loseLabel;
  $("confirm").onsubmit = ({ submitter }) => (submitter === $("lose") ? lose() : keep?.());
  $("confirm").showModal();
}

/** The second half of a double click, or a held Enter, must not act on whatever the first brought up. */
function ignoreRepeats() {
  let first;
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  // Not every browser counts taps, so one that follows a change of screen goes by time and distance.
  const isSecondTap = ({ timeStamp, x, y }) =>
    first?.detail === 1 &&
    first.screen?.hidden &&
    timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP.pixels;
  const onClick = (event) => {
    const { target, detail, timeStamp, x, y } = event;
    const control = target.closest("button, a, label, select");
    if ((detail > 1 || isSecondTap(event)) && (!control || control !== first?.control)) ignore(event);
    else first = { control, screen: target.closest("main"), detail, timeStamp, x, y };
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), { capture: true });
}

/** `listener` is called whenever the place has changed. */
export function followAddress(listener) {
  onMove = listener;
  addEventListener("popstate", moved);
  for (const button of document.querySelectorAll(".back")) button.addEventListener("click", () => go(""));
  ignoreRepeats();
}
