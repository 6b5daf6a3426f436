// The concept map. Every concept is a plain link; this loads its panel in place, and adds keys.

import { send, toast } from "../request.js";
import { light, neighbour, nodeOf, nodes, setTabStop } from "./nodes.js";
import "../waiting.js";
import { zoomable } from "./zoom.js";

const canvas = document.getElementById("canvas");
const COLUMN = 235;
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };
let chosen = document.querySelector(".node[aria-current]")?.dataset.concept ?? "";

function urlWith(changes) {
  const url = new URL(location);
  for (const [name, value] of Object.entries({ edited: "", saved: "", ...changes })) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

async function fetched(changes, selector) {
  const html = await (await send(urlWith(changes))).text();
  return new DOMParser().parseFromString(html, "text/html").querySelector(selector);
}

function reveal(node) {
  setTabStop(node);
  node.scrollIntoView({ block: "nearest", inline: "nearest" });
}

async function choose(id) {
  if (id && !nodeOf(id)) return location.assign(urlWith({ concept: id })); // In another chapter.
  const was = nodeOf(chosen);
  chosen = id;
  was?.removeAttribute("aria-current");
  nodeOf(id)?.setAttribute("aria-current", "true");
  light(id);
  history.replaceState(null, "", urlWith({ concept: id }));
  const panel = await fetched({ part: "panel" }, "#panel").catch((error) => toast(error.message, { bad: true }));
  if (!panel || chosen !== id) return;
  document.getElementById("panel").replaceWith(panel);
  if (id) reveal(nodeOf(id));
  else was?.focus();
}

async function startEdit(node, key) {
  if (chosen !== node.dataset.concept) await choose(node.dataset.concept);
  const relation = document.getElementById("relation");
  if (relation && "lm".includes(key)) relation.value = key === "m" ? "merge" : "needs";
  const control = document.querySelector("lm".includes(key) ? "#other" : `#panel [data-key="${key}"]`);
  control?.focus();
  control?.select?.();
}

function onKey(event, zoom) {
  if (event.key === "Escape") return event.target.closest("#panel") ? nodeOf(chosen)?.focus() : chosen && choose("");
  const node = event.target.closest(".node");
  if (!node || event.ctrlKey || event.metaKey || event.altKey) return;
  const [next, key] = [neighbour(node, event.key), event.key.toLowerCase()];
  if (next) next.focus();
  else if (key in ZOOM_KEYS) zoom(ZOOM_KEYS[key]);
  else if (key === "/") document.getElementById("find").focus();
  else if (["r", "l", "u", "m"].includes(key)) startEdit(node, key);
  else return;
  event.preventDefault();
}

async function start() {
  const zoom = zoomable(canvas);
  document.addEventListener("keydown", (event) => onKey(event, zoom));
  document.addEventListener("click", async (event) => {
    if (event.target.dataset.zoom) zoom(event.target.dataset.zoom);
    const link = event.target.closest("a[data-concept]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    await choose(link.dataset.concept);
    if (event.detail === 0) document.getElementById("panel-title")?.focus({ preventScroll: true });
  });
  const point = (event) => light(event.target.closest(".node")?.dataset.concept ?? chosen);
  canvas.addEventListener("mouseover", point);
  canvas.addEventListener("mouseleave", point);
  // On the document: a listener for focus would make the canvas's picture a tab stop.
  document.addEventListener("focusin", (event) => {
    if (!event.target.matches(".node")) return;
    setTabStop(event.target);
    point(event);
  });
  document.getElementById("find").addEventListener("change", async ({ target }) => {
    const [typed, names] = [target.value.trim().toLowerCase(), [...target.list.options]];
    const found = names.find((one) => one.value.toLowerCase() === typed) ?? names.find((one) => one.value.toLowerCase().includes(typed));
    if (!typed) return;
    if (!found) return toast("No concept has that name.");
    await choose(found.dataset.concept);
    nodeOf(chosen)?.focus();
  });

  // Fewer columns keep the names readable on a narrow screen.
  const columns = Math.max(1, Math.floor(canvas.clientWidth / COLUMN));
  if (columns < 4) {
    const narrow = await fetched({ columns }, "#canvas svg").catch(() => null);
    if (narrow) canvas.replaceChildren(narrow);
  }
  zoom("fit");
  setTabStop(nodeOf(chosen) ?? nodes()[0]);
  light(chosen);
  if (chosen) nodeOf(chosen).focus();
  canvas.dataset.ready = "";
}

if (canvas) start();
