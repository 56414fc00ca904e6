// Keeps the lessons, and whatever else is used, for use offline. Builds never mix: a page names its build's
// folder of assets, and is kept only together with that folder. The build before stays too, so
// that a page which is open during an upgrade still gets assets that the host has dropped.

/** @type {{id: string, folder: string, pages: string[], assets: string[], laterPages: string[]}} filled in by the generator */
const build = JSON.parse("BUILD");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
const family = `whywait ${root} `; // one origin may hold several sites
const cacheName = family + build.id;
const patience = 4000; // milliseconds for the host to answer, before a kept page is shown

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const path = request.url.slice(root.length).replace(/[?#].*/, "");
  const page = path.replace(/(^|\/)index\.html$/, "$1");
  if (path.startsWith("assets/")) event.respondWith(keptOrFetched(event));
  else if (build.pages.includes(page)) event.respondWith(fetchedOrKept(request, root + page));
  else if (build.laterPages.includes(page)) {
    event.respondWith(fetchedOrKept(request, root + page));
    event.waitUntil(fetchPage(page).then((response) => keep(root + page, response), () => {}));
  }
});

async function keepAll() {
  const pages = await Promise.all(build.pages.map(fetchPage));
  const cache = await caches.open(cacheName);
  await cache.addAll(build.assets.map((name) => root + build.folder + name));
  await Promise.all(pages.map((page, i) => cache.put(root + build.pages[i], page)));
  await worker.skipWaiting();
}

/** @param {string} path */
async function fetchPage(path) {
  const response = await fetch(root + path, { cache: "no-cache" });
  const html = await response.text();
  if (!response.ok || !html.includes(build.folder)) throw new Error(`${root + path} is not of this build`);
  return new Response(html, { headers: response.headers });
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName); // oldest first
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * An asset never changes, so any build's copy will do.
 * @param {FetchEvent} event
 */
async function keptOrFetched(event) {
  const { request } = event;
  const kept = await caches.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && request.url.startsWith(root + build.folder)) event.waitUntil(keep(request.url, response.clone()));
  return response;
}

/**
 * @param {string} address
 * @param {Response} response
 */
async function keep(address, response) {
  await (await caches.open(cacheName)).put(address, response);
}

/**
 * A page comes from the host if it can, so that an upgrade shows at once.
 * @param {Request} request
 * @param {string} address
 */
async function fetchedOrKept(request, address) {
  const fetched = fetch(request);
  /** @type {Response | null} */
  const answer = await Promise.race([fetched.catch(() => null), new Promise((resolve) => setTimeout(resolve, patience, null))]);
  return answer && answer.status < 500 ? answer : ((await caches.match(address, { cacheName, ignoreVary: true })) ?? fetched);
}
