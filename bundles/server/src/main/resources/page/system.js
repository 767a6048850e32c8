import { byId, card, counted, html } from "./dom.js";

/** What is absent comes first. */
function listing(title, rows, [on, off], whenEmpty = "") {
  const item = (row) =>
    html("li", {},
      html("span", {}, row.name, html("small", {}, row.version ?? "")),
      html("span", { class: `state ${row.present ? "on" : "off"}` }, row.present ? on : off),
      row.reason !== "" && html("span", { class: "faint" }, row.reason));
  const present = rows.filter((row) => row.present).length;
  return rows.length === 0
    ? card(title, "", html("p", { class: "empty" }, whenEmpty))
    : card(title, `${present} of ${rows.length} ${on}`,
      html("ul", { class: "facts" }, rows.toSorted((a, b) => a.present - b.present || a.name.localeCompare(b.name)).map(item)));
}

export function showSystem(state) {
  const runs = `${counted(state.trainers, "run")} at once, on ${counted(state.threads, "thread")} each`;
  byId("system").replaceChildren(
    html("div", { class: "heading" },
      html("div", {}, html("h1", {}, "Bundles and services"), html("p", { class: "faint" }, `Oarlock ${state.version} · ${runs}`))),
    html("div", { class: "pair" },
      html("div", { class: "stack" },
        listing("Services", state.services, ["present", "absent"]),
        listing("Deploy folder", state.deployed, ["installed", "not installed"], `Copy an operator bundle into ${state.deployFolder} to install it.`),
        listing("Components", state.components, ["satisfied", "unsatisfied"])),
      listing("Bundles", state.bundles, ["active", "inactive"])));
}
