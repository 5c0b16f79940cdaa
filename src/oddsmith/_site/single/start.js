// Starts the single file's scripts. It is the only script that is run from the page itself.
(async () => {
  const POLICY =
    "default-src 'none'; img-src data:; script-src blob: 'wasm-unsafe-eval'; worker-src data:; base-uri 'none'; form-action 'none'";
  const held = (name) => document.querySelector(`script[data-${name}]`);
  const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));

  /** The element holds a JSON string, which is more JSON as gzip in base 64. */
  function unpacked(name) {
    const letters = atob(JSON.parse(held(name).textContent));
    const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
    return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
  }

  // "Save a copy" starts from the page as it is now, before anything has changed it.
  window.untouchedPage = document.documentElement.cloneNode(true);

  const [settings, modules] = await Promise.all(["settings", "modules"].map(unpacked));
  held("settings").textContent = settings; // As site_settings.js finds it in the site's folder.
  const { start } = JSON.parse(settings);
  if (start && !location.hash) history.replaceState(null, "", start);

  const imports = {};
  for (const [name, text] of Object.entries(JSON.parse(modules))) imports[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  add("script", { type: "importmap", textContent: JSON.stringify({ imports }) });

  // The policy comes last, since it forbids the import map. The worker inherits it, and so can reach no address at all.
  add("meta", { httpEquiv: "Content-Security-Policy", content: POLICY });
  await import("oddsmith/copy.js");
})().catch((error) => {
  document.getElementById("page").removeAttribute("aria-busy");
  document.getElementById("loading").hidden = true;
  document.getElementById("unstarted").hidden = false;
  console.error(error);
});
