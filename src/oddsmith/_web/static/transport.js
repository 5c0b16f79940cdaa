// How requests reach the lab. The static site replaces this one module, to reach a worker instead of a server.

export const isInLab = (address) => address.startsWith("/");
export const currentAddress = () => location.pathname + location.search;
export const UNREACHABLE = "Oddsmith cannot be reached. Check that it is still running, and try again.";

/** The chunks of a reply. */
export async function* send(address, { method = "GET", body, signal }) {
  const response = await fetch(address, { method, body, signal, headers: { "X-Lab": "1" }, cache: "no-store" });
  if (!response.ok) throw new Error(response.statusText);
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}

/** Markup from the lab, ready for the page. */
export const trusted = (fragment) => fragment;
