// The service worker. The build puts VERSION and FILES before this.

const prefix = `oddsmith ${registration.scope} `;
const name = prefix + VERSION;

addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(name).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (each) => each.startsWith(prefix) && each !== name;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((each) => caches.delete(each)))).then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const kept = caches.match(address === registration.scope ? "index.html" : address, { cacheName: name });
  // A page may not be answered with a response that came by a redirect, as index.html does on some hosts.
  event.respondWith(kept.then((found) => (found ? new Response(found.body, found) : fetch(event.request))));
});
