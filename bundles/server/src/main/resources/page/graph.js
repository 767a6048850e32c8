import { html, svg } from "./dom.js";

const ROW = 28;
const LANE = 14;
const MARGIN = 22;

const FAMILIES = [
  ["product", /conv|matmul|linear|winograd|product|rnn|lstm|gru/],
  ["gather", /pool|norm|mean|sum|softmax|interp|resize/],
  ["pointwise", /add|subtract|multiply|divide|scale|relu|swish|sigmoid|silu|gelu|tanh|clip|pow|exp\b|sqrt/],
];

/** The class that gives an operator, or a step, its colour. */
export const family = (name) => `family-${FAMILIES.find(([, names]) => names.test(name))?.[0] ?? "other"}`;

/** Each node has a row, and its result holds a lane down to its last reader, as in a graph of commits. */
function assignLanes(nodes) {
  const lastReader = nodes.map((_, row) => row);
  nodes.forEach((node, row) => node.from.forEach((source) => (lastReader[source] = row)));
  const heldUntil = [];
  return nodes.map((_, row) => {
    const free = heldUntil.findIndex((until) => until <= row);
    const lane = free < 0 ? heldUntil.length : free;
    heldUntil[lane] = lastReader[row];
    return lane;
  });
}

export function drawGraph(nodes) {
  const lanes = assignLanes(nodes);
  const x = (row) => MARGIN + LANE * lanes[row];
  const y = (row) => ROW * (row + 0.5);
  const width = 2 * MARGIN + LANE * lanes.reduce((most, lane) => Math.max(most, lane), 0);
  const colour = (node) => (node.kind === "operator" ? family(node.label) : "family-end");

  const touching = nodes.map(() => []);
  const edges = nodes.flatMap((node, to) =>
    node.from.map((from) => {
      const bend = y(to) - ROW / 2;
      const d = `M${x(from)} ${y(from)}V${y(to) - ROW}C${x(from)} ${bend} ${x(to)} ${bend} ${x(to)} ${y(to)}`;
      const edge = svg("path", { d });
      touching[from].push(edge);
      touching[to].push(edge);
      return edge;
    }));
  const dots = nodes.map((node, row) => svg("circle", { class: colour(node), cx: x(row), cy: y(row), r: 5.5 }));
  const rows = nodes.map((node, row) => {
    const light = (on) => () => touching[row].forEach((edge) => edge.classList.toggle("lit", on));
    const style = { height: `${ROW}px`, paddingLeft: `${width}px` };
    return html("div", { class: colour(node), title: node.value, style, pointerenter: light(true), pointerleave: light(false) },
      html("span", {}, node.label),
      html("code", {}, node.type.replaceAll("-1", "?")));
  });
  return html("div", { class: "graph" }, rows, svg("svg", { width, height: ROW * nodes.length, "aria-hidden": true }, edges, dots));
}
