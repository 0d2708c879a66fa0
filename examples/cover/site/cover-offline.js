// The service worker. It serves what offline.js has stored, and leaves the host's other files alone.

const PATIENCE_MS = 3000;
const SITE = registration.scope;

const stored = (url) => caches.match(url, { cacheName: `polyblok-cover ${SITE}` });

/** The host's page comes first, since it names the latest export. */
async function page(url) {
  const fresh = fetch(url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => null);
  return response?.ok || response?.type === "opaqueredirect" ? response : ((await stored(SITE)) ?? fresh);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && [SITE, `${SITE}index.html`].includes(address)) {
    event.respondWith(page(request.url));
  } else if (address.startsWith(`${SITE}cover-`)) {
    // Each export has a folder of its own, in which no file ever changes.
    event.respondWith(stored(address).then((response) => response ?? fetch(request)));
  }
});
