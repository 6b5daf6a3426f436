// Gives the login to the requests that a browser makes by itself: links, GET forms and images.

import { send } from "../request.js";
import { rootOf, withoutTicket, withTicket } from "./tickets.js";

const secret = document.querySelector('meta[name="csrf-token"]').content;
const tickets = document.querySelector('meta[name="tickets"]').content;
const isOurs = (address) => withoutTicket(address).href.startsWith(location.origin + rootOf(tickets));

history.replaceState(history.state, "", withoutTicket(location.href));

// With no ticket, the address still leads to a page that says why.
async function go(address) {
  location.assign(await withTicket(address, tickets, secret).catch(() => address));
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const href = link?.getAttribute("href");
  if (!link || event.defaultPrevented || link.getAttribute("target") || href.startsWith("#")) return;
  const address = new URL(href, location.href).href;
  if (!isOurs(address)) return;
  event.preventDefault();
  go(address);
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const chosen = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
  const url = new URL(chosen("action"), location.href);
  const isGet = ["", "get"].includes(chosen("method").toLowerCase());
  if (event.defaultPrevented || !isGet || !isOurs(url.href)) return;
  event.preventDefault();
  url.search = new URLSearchParams(new FormData(form, submitter));
  go(url.href);
});

async function fetchImage(image) {
  const address = image.src;
  if (!isOurs(address)) return;
  const reader = new FileReader();
  reader.onload = () => image.src === address && (image.src = reader.result);
  await send(address).then(async (reply) => reader.readAsDataURL(await reply.blob()), () => {});
}

addEventListener("error", ({ target }) => target instanceof Image && fetchImage(target), true);
for (const image of document.images) if (image.complete && !image.naturalWidth) fetchImage(image);
