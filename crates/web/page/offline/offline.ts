/** The service worker. It keeps one whole build of the site, so that the page opens with no network. The book joins it when it is first used. */

declare const self: ServiceWorkerGlobalScope;
/** The build script fills these in. */
declare const BUILD: string;
declare const FILES: string;

// Copies of the site in other folders share the origin's caches.
const prefix = `kinarow ${self.registration.scope} `;
const cacheName = prefix + BUILD;

async function store(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(["./", ...FILES.split(" ")].map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function takeOver(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const kept = await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true });
  // A browser refuses a redirected answer for a page, and some hosts redirect index.html.
  if (kept) return new Response(kept.body, kept);
  const response = await fetch(request);
  if (response.ok && request.url.endsWith(".book")) await (await caches.open(cacheName)).put(request, response.clone()).catch(() => null);
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
