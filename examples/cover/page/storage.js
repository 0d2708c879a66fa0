// What the browser keeps. It may forbid storage or be full, and every tab shares it.

export function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Null removes the key. Tell whether the browser did it. */
export function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** The value of some JSON. Other text stays text, for the server to judge. */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const UNSENT = { format: "polyblok-cover-unsent", version: 1 };
const UNSENT_NAMES = ["start", "move", "undo", "hint", "resign"];

/** One save's place in the storage, with the orders that wait to be sent and the saves that were set aside. */
export class Slot {
  #known; // the text as this tab last read or wrote it
  #holdsOnlyCopy = false;

  constructor(key) {
    this.key = key;
  }

  /** Whether the text has never been loaded, or another tab has written since. */
  get isStale() {
    return read(this.key) !== this.#known;
  }

  load() {
    this.#known = read(this.key);
    this.#holdsOnlyCopy = false;
    return this.#known;
  }

  /** Tell whether the browser took it. */
  store(save) {
    const text = save && JSON.stringify(save);
    if (text === this.#known) return true;
    if (this.#holdsOnlyCopy || !write(this.key, text)) return false;
    this.#known = text;
    return true;
  }

  /** The seed of the save's game if that is over, or null. The lobby needs it before the save has been replayed. */
  get finishedSeed() {
    return parsed(read(`${this.key}-finished`));
  }

  set finishedSeed(seed) {
    write(`${this.key}-finished`, seed === null ? null : JSON.stringify(seed));
  }

  /** Keep the player's orders, with the save that they were given for. */
  storeOrders(save, orders) {
    write(`${this.key}-unsent`, orders.length ? JSON.stringify({ ...UNSENT, save, orders }) : null);
  }

  /** What `storeOrders` kept, as far as it can be read. */
  loadOrders() {
    const { format, version, save, orders } = parsed(read(`${this.key}-unsent`)) ?? {};
    const isReadable = format === UNSENT.format && version === UNSENT.version && Array.isArray(orders);
    return { save, orders: isReadable ? orders.filter((order) => UNSENT_NAMES.includes(order?.name)) : [] };
  }

  /** Copy a text to a key of its own. If the browser has no room for that, the slot keeps it. */
  setAside(text) {
    const keys = this.asideKeys;
    if (keys.some((key) => read(key) === text)) return;
    let key = `${this.key}-unreadable`;
    for (let number = 2; keys.includes(key); number++) key = `${this.key}-unreadable-${number}`;
    this.#holdsOnlyCopy = !write(key, text);
  }

  get asideKeys() {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(`${this.key}-unreadable`))
        .sort();
    } catch {
      return [];
    }
  }
}
