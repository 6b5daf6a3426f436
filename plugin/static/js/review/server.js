// The review page's addresses.

import { sendJson } from "../request.js";

export const urls = document.getElementById("review").dataset;

export function ask(name, parameters = []) {
  const url = new URL(urls[name], location.href);
  for (const [key, value] of parameters) url.searchParams.append(key, value);
  return sendJson(url);
}
