// Talks to the server, and keeps the save in the browser.

export const SAVE_KEY = "polyblok-cover";

/** The server understood a request and said no, as opposed to being out of reach. */
export class Refusal extends Error {}

export async function request(name, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${name}`, options);
  if (response.ok) return response.json();
  if (response.status < 500) throw new Refusal((await response.json()).detail);
  throw new Error(`the server answered ${response.status}`);
}

function read() {
  try {
    return localStorage.getItem(SAVE_KEY);
  } catch {
    return null; // The browser forbids storage.
  }
}

/** Tell whether the browser took it. */
export function store(text, key = SAVE_KEY) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Open what is stored. A damaged game does not cost the stars, and whatever is refused is set aside. */
export async function restore() {
  const text = read();
  if (text === null) return request("view", {});
  let notice;
  for (const part of [(save) => save, (save) => ({ ...save, game: null })]) {
    try {
      return { ...(await request("view", { save: part(JSON.parse(text)) })), notice };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof SyntaxError)) throw error;
      store(text, `${SAVE_KEY}-unreadable`);
      notice = `Your saved game could not be read, and was set aside: ${error.message}`;
    }
  }
  return { ...(await request("view", {})), notice };
}
