import { call } from "./api.js";
import { byId } from "./dom.js";
import { showModels } from "./models.js";
import { showReader } from "./read.js";
import { showSystem } from "./system.js";

const POLL_MILLISECONDS = 1000;
const VIEWS = { read: showReader, models: showModels, system: showSystem };

let state = null;

function show() {
  const [wanted, argument = ""] = location.hash.slice(1).split("/");
  const view = Object.hasOwn(VIEWS, wanted) ? wanted : "read";
  for (const link of document.querySelectorAll("header nav a")) {
    const current = link.hash === `#${view}`;
    link.ariaCurrent = current ? "page" : null;
    byId(link.hash.slice(1)).hidden = !current;
  }
  if (state) VIEWS[view](state, argument);
}

function showConnection(live) {
  const text = live ? "Live" : "Offline";
  byId("connection").className = `state ${live ? "on" : "off"}`;
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
}

async function poll() {
  const reply = document.hidden && state ? { answer: state } : await call("page/state").catch(() => null);
  setTimeout(poll, POLL_MILLISECONDS);
  showConnection(reply !== null);
  // Drawing only on a change keeps the user's selection and focus.
  if (reply && JSON.stringify(reply.answer) !== JSON.stringify(state)) {
    state = reply.answer;
    show();
  }
}

addEventListener("hashchange", show);
show();
poll();
