// Stores this export in the browser's cache, from which cover-offline.js serves it.

import { $ } from "./elements.js";

const SITE = new URL("..", import.meta.url);
const LISTING = new URL("files.json", import.meta.url);

/** Tell whether the host has another export by now, and no longer this one. */
export async function isWithdrawn() {
  const response = await fetch(LISTING, { cache: "no-store", signal: AbortSignal.timeout(3000) }).catch(() => null);
  return response?.status === 404;
}

async function fetchWhole(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the host answered ${response.status} for ${url}`);
  // A new response forgets any redirect, with which it could not answer for a page.
  return new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

/** The page is stored last, and only then is an earlier export dropped. So the cache always holds a whole one. */
async function store(parts) {
  const cache = await caches.open(`polyblok-cover ${SITE}`);
  const urls = (await (await fetchWhole(LISTING)).json()).map((name) => new URL(name, LISTING).href);
  const storeOne = async (url) =>
    (await cache.match(url)) ?? cache.put(url, parts.has(url) ? new Response(parts.get(url)) : await fetchWhole(url));
  await Promise.all(urls.map(storeOne));
  await cache.put(SITE, await cache.match(new URL("index.html", LISTING)));
  for (const { url } of await cache.keys()) if (url !== SITE.href && !urls.includes(url)) await cache.delete(url);
}

/** `parts` has the large files by address, so that they are not downloaded twice. The engine has started from them. */
export async function keepOffline(parts) {
  if (!navigator.serviceWorker) {
    $("offline").textContent = "Cover cannot work offline here. That needs https, and a browser that allows it.";
    return;
  }
  try {
    await navigator.locks.request(SITE.href, () => store(parts));
    if (navigator.serviceWorker.controller?.scriptURL !== `${SITE}cover-offline.js`) {
      await navigator.serviceWorker.register(`${SITE}cover-offline.js`);
    }
    await navigator.serviceWorker.ready;
    $("offline").textContent = "Cover is stored on this device, and works offline.";
  } catch (error) {
    console.warn(error);
    $("offline").textContent = "Cover could not be stored for playing offline. The next visit tries again.";
  }
}
