// Keeps the files of the static site in the browser. The build puts `VERSION` and `FILES` before this.
//
// Each build has a cache of its own, and takes over once no tab has the older. So the page and its solver
// are always of one build.

/* global VERSION, FILES */

const FAMILY = `standoff ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

self.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  const older = async () =>
    (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  const cleared = older().then((names) => Promise.all(names.map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && request.url.endsWith(".ttf")) await cache.put(request, response.clone());
  return response;
}

self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(self.registration.scope))
    event.respondWith(respond(event.request));
});
