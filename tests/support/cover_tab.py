"""Drives the Cover game in a browser tab, as a player would."""

import json
import time

from polyblok import Lift, Move, kit
from tests.support.cover_saves import game_of

DESKTOP, UPRIGHT, SIDEWAYS = (1280, 800), (390, 720), (844, 390)
LADDER, FREE, SETTINGS = "polyblok-cover", "polyblok-cover-free", "polyblok-cover-settings"

# Runs before the page's own scripts. It fills the storage as `Tab.open` asked, and takes over the page's clock:
# pauses are skipped, other timers wait for `advance`, and presses are `pressGap` apart and `pressLength` long.
# So a slow machine changes nothing.
PRELUDE = """
const { items, at, blocked } = JSON.parse(sessionStorage.plan ?? "{}");
delete sessionStorage.plan;
if (items) localStorage.clear();
if (items) history.replaceState(null, "", `#/${at}`);
for (const key in items) localStorage.setItem(key, items[key]);
if (blocked) Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });

const timers = new Map();
let [now, count, inputTime] = [0, 0, 0];
window.clock = {
  skipsPauses: true,
  pressGap: 1000,
  pressLength: 50,
  clicks: 0,
  advance(milliseconds) {
    now += milliseconds;
    for (const [id, { at, run }] of [...timers]) if (at <= now && timers.delete(id)) run();
  },
};
window.setTimeout = (run, delay) => {
  if (clock.skipsPauses && delay < 3000) return void queueMicrotask(run);
  timers.set(++count, { at: now + delay, run });
  return count;
};
window.clearTimeout = (id) => timers.delete(id);

window.settled = () => new Promise((resolve, reject) => {
  const observer = new MutationObserver(check);
  function check() {
    if (document.body?.ariaBusy === "false") resolve(observer.disconnect());
  }
  observer.observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
  AbortSignal.timeout(120_000).onabort = () => reject(new Error(`the page stays busy: ${document.body.innerText}`));
  check();
});

window.readGhost = () => {
  const ghost = document.querySelector("#ghost > g");
  if (!ghost) return null;
  const back = DOMMatrix.fromMatrix(ghost.transform.baseVal[0].matrix).inverse();
  const covered = [...document.querySelectorAll("#board [data-cell]")].filter((cell) => {
    const { x, y, width, height } = (cell.box ??= cell.getBBox());
    return ghost.firstChild.isPointInFill(back.transformPoint({ x: x + width / 2, y: y + height / 2 }));
  });
  return [covered.map((cell) => cell.dataset.cell).join(), ghost.classList.value];
};

window.turnTo = (move) => {
  for (const key of "rrrrrfrrrrr") {
    if (document.querySelector("#ghost > .legal") && readGhost()[0] === move) return;
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }
};

addEventListener("securitypolicyviolation", ({ blockedURI }) => reportError(new Error(`it loads ${blockedURI}`)));

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (inputTime += clock.pressGap), true);
addEventListener("click", () => clock.clicks++, true);
Object.defineProperty(Event.prototype, "timeStamp", {
  get() { return inputTime + (this.type === "pointerup" ? clock.pressLength : 0); },
});
"""

# The old page is hidden, so that it is not laid out again for the next one's size.
LEAVE = "plan => { sessionStorage.plan = plan; document.body.hidden = true; }"

# Nobody looks, and painting is much of the cost. Layout and hit testing go on as ever.
UNPAINTED = """
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("html { opacity: 0 }");
"""


def new_context(browser, faults, **options):
    """`faults` gets the errors of its pages, and whatever they try to load from elsewhere."""
    context = browser.new_context(no_viewport=True, **options)
    context.add_init_script(f"if (location.host) {{ {PRELUDE} {UNPAINTED} }}")
    context.on("weberror", lambda error: faults.append(error.error.stack))
    return context


def slot(piece):
    return f'[data-piece="{piece}"]'


class Tab:
    """A Playwright page, with what a player of Cover does and sees."""

    def __init__(self, page, address):
        self.page, self.address, self.key = page, address, LADDER
        self.devtools = page.context.new_cdp_session(page)
        # Otherwise even a headless Chromium paints its toolbar at every load, which costs half as much as the page.
        window = self.devtools.send("Browser.getWindowForTarget")["windowId"]
        self.devtools.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": "fullscreen"}})
        self.resize(DESKTOP)

    def __getattr__(self, name):
        return getattr(self.page, name)

    def open(self, save=None, *, at=None, size=DESKTOP, items=None, blocked=False, motion="reduce"):
        """Load the page with a save stored, by default on that save's game."""
        self.key = FREE if isinstance(save, dict) and save["format"] == FREE else LADDER
        if at is None:
            at = "" if not isinstance(save, dict) else "free" if self.key == FREE else "ladder"
        items = {self.key: save, **(items or {})}
        texts = {key: item if isinstance(item, str) else json.dumps(item) for key, item in items.items() if item}
        if not self.url.startswith(self.address):
            self.goto(self.address)
        self.evaluate(LEAVE, json.dumps({"items": texts, "at": at, "blocked": blocked}))
        self.resize(size)
        self.mouse.move(0, 0)  # Over the board, it would move the ghost at a moment of the browser's choosing.
        self.emulate_media(reduced_motion=motion)
        self.reload()
        return self.settled()

    def resize(self, size):
        """Playwright's own way resizes the window too."""
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 0.25, "mobile": False}
        self.devtools.send("Emulation.setDeviceMetricsOverride", screen)

    def settled(self):
        self.evaluate("settled()")
        return self

    def advance(self, seconds):
        self.evaluate("seconds => clock.advance(seconds * 1000)", seconds)

    def route(self, pattern, handler):
        """Return only once requests are intercepted. A key or a click can reach the page before the route does."""
        self.page.route(pattern, handler)
        self.page.route("**/intercepted", lambda route: route.fulfill(status=204))
        self.until(lambda: self.evaluate("async () => (await fetch('intercepted')).status === 204"))

    def hold(self, name):
        """Keep the requests of a name from the server. The list that is returned gets their routes."""
        held = []
        self.route(f"**/api/{name}", lambda route: held.append(route))
        return held

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, (self.ghost(), self.focused(), self.inner_text("body"), self.stored())
            self.wait_for_timeout(10)

    def stored(self, key=None):
        return json.loads(self.evaluate("key => localStorage.getItem(key) ?? 'null'", key or self.key))

    def _save(self):
        return json.loads(self.evaluate("key => settled().then(() => localStorage.getItem(key))", self.key))

    def moves(self):
        save = self._save()
        return save.get("game", save)["moves"]

    def game(self):
        return game_of(self._save())

    def screen(self):
        return self.get_attribute("main:not([hidden])", "id")

    def focused(self):
        return self.evaluate("() => document.activeElement.id || document.activeElement.textContent")

    def box(self, selector):
        return self.evaluate("selector => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def at(self, cell):
        return self.middle(f"#board [data-cell={cell}]")

    def ghost(self):
        """The cells under the ghost as it is drawn, and whether it is legal; None if there is no ghost."""
        found = self.evaluate("readGhost()")
        return found and tuple(found)

    def keys(self, keys):
        for key in keys.split():
            self.keyboard.press(key)

    def twice(self, press, milliseconds=250):
        """Press twice in quick succession, on a machine so fast that all the first has caused is done in between."""
        press()
        self.settled().evaluate("gap => clock.pressGap = gap", milliseconds)
        press()
        self.settled().evaluate("clock.pressGap = 1000")

    def touch(self, *steps):
        """Put fingers down, move them and lift them. Each step is a point, or a list with one for each finger."""
        start, down = time.time(), 0
        for count, step in enumerate([*steps, []]):
            fingers = [step] if isinstance(step, tuple) else step
            kind = "touchEnd" if not fingers else "touchStart" if len(fingers) > down else "touchMove"
            points, down = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)], len(fingers)
            stamp = start + count * 0.008
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": stamp})

    def tap_at(self, point):
        """Return only after the click, which the browser sends a moment later. The board and the tray get none."""
        clicks, gets_none = self.evaluate(
            "point => [clock.clicks, Boolean(document.elementFromPoint(...point).closest('#board, #tray'))]", point
        )
        self.touchscreen.tap(*point)
        self.until(lambda: gets_none or self.evaluate("clock.clicks") > clicks)

    def push(self, *selectors):
        """Clicks, without Playwright's wait for each element to come to rest."""
        for selector in selectors:
            self.mouse.click(*self.middle(selector))

    def choose_file(self, button, name, data):
        with self.expect_file_chooser() as chooser:
            self.click(button)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self, button):
        """Return the file's name and bytes."""
        with self.expect_download() as download:
            self.click(button)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def write_unheard(self, save):
        """As another tab does while this one is frozen: a page gets no event for its own writes."""
        self.evaluate("([key, text]) => localStorage.setItem(key, text)", [save["format"], json.dumps(save)])

    def write_from_another_tab(self, save):
        self.write_unheard(save)
        self.evaluate("dispatchEvent(new StorageEvent('storage'))")

    def play(self, action):
        """Make any decision with the mouse."""
        if isinstance(action, Lift):
            self.mouse.click(*self.at(action.move.cells[-1]))
        elif not isinstance(action, Move):
            self.push(f"[data-action={action}]")
        else:
            self._lay(action)

    def _lay(self, move):
        held = kit.placements(self.game())[move.piece][move.orientation]
        self.push(slot(move.piece))
        point = self.at(next(cell for cell in held if held[cell] == str(move)))
        self.mouse.move(*point)
        self.evaluate("move => turnTo(move)", str(move))
        self.mouse.down()
        self.mouse.up()
