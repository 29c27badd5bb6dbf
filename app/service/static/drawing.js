// A graph on the page, drawn by Cytoscape.js, which loads on first use.

import { relationName } from "./api.js";

const COLOURS = {
  sense: "#8a93a6",
  synonym: "#0b7a55",
  converse: "#0b7a55",
  hypernym: "#2f55c9",
  instance_of: "#2f55c9",
  entails: "#2f55c9",
  whole: "#7a3fb8",
  attribute: "#9a5b00",
  antonym: "#c02b3c",
  excludes: "#c02b3c",
  blocked: "#1d2433",
};
const SYMMETRIC = ["synonym", "converse", "antonym", "excludes", "blocked"];

export const colourOf = (relation) => COLOURS[relation];

export const edgeId = (edge) => JSON.stringify([edge.from, edge.relation, edge.to, edge.source]);

function style(font) {
  const text = { "font-family": font, label: "data(label)" };
  const rules = {
    node: {
      ...text, width: 18, height: 18, "font-size": 14, color: "#1d2433", "text-valign": "bottom",
      "text-margin-y": 4, "text-events": "yes", "text-outline-width": 3,
      "text-outline-color": "#fbfcfe", "background-color": "#fff", "border-width": 2,
      "border-color": "#5d6678",
    },
    "node[?synset]": { shape: "diamond", "background-color": "#c5cad6", "font-size": 13 },
    "node[?chosen]": {
      width: 28, height: 28, "background-color": "#2f55c9", "border-color": "#2f55c9",
      "font-size": 17, "font-weight": "bold",
    },
    edge: {
      ...text, "curve-style": "bezier", width: 1.5, "font-size": 11, color: "data(colour)",
      "line-color": "data(colour)", "target-arrow-color": "data(colour)",
      "text-background-color": "#fbfcfe", "text-background-opacity": 1,
      "text-background-padding": 2, "text-rotation": "autorotate",
    },
    "edge[?directed]": { "target-arrow-shape": "triangle" },
    "edge:selected": { width: 4 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

const drawings = new WeakMap();
let last;

/** Show `graph` in `container`. Nodes that are there already start from where they stand. */
export async function draw(container, graph, { chosen = [], onNode, onEdge } = {}) {
  const { default: cytoscape } = await import("./vendor/cytoscape.esm.min.js");
  if (!container.isConnected) return;
  if (!drawings.has(container)) {
    if (last && !last.container()?.isConnected) last.destroy();
    const font = getComputedStyle(container).fontFamily;
    last = cytoscape({ container, style: style(font), minZoom: 0.15, maxZoom: 1.5 });
    drawings.set(container, last);
  }
  const cy = drawings.get(container);
  const places = new Map(cy.nodes().map((node) => [node.id(), { ...node.position() }]));
  const centre = places.get(chosen[0]) ?? { x: 0, y: 0 };
  const nodes = graph.nodes.map((node, number) => {
    const synset = node.id.startsWith("s:");
    const angle = (2 * Math.PI * number) / graph.nodes.length;
    const around = { x: centre.x + 260 * Math.cos(angle), y: centre.y + 160 * Math.sin(angle) };
    const isChosen = chosen.includes(node.id);
    return {
      data: { id: node.id, label: node.name, node, synset, chosen: isChosen },
      position: places.get(node.id) ?? (node.id === chosen[0] ? { ...centre } : around),
    };
  });
  const edges = graph.edges.map((edge) => ({
    data: {
      id: edgeId(edge), source: edge.from, target: edge.to, edge, colour: COLOURS[edge.relation],
      label: relationName(edge.relation), directed: !SYMMETRIC.includes(edge.relation),
    },
  }));
  cy.elements().remove();
  cy.add({ nodes, edges });
  cy.off("tap");
  cy.on("tap", "node", (event) => onNode?.(event.target.data("node")));
  cy.on("tap", "edge", (event) => onEdge?.(event.target.data("edge")));
  cy.resize();
  // The canvas's own shape, with about the same room for each node however many there are.
  const scale = Math.sqrt(((nodes.length + 8) * 10000) / (cy.width() * cy.height()));
  const boundingBox = { x1: 0, y1: 0, w: scale * cy.width(), h: scale * cy.height() };
  const forces = { idealEdgeLength: 90, nodeRepulsion: 400000, gravity: 0.1 };
  const shape = nodes.length > 3 ? { name: "cose", ...forces } : { name: "circle" };
  cy.layout({ animate: false, padding: 24, boundingBox, ...shape }).run();
  container.dataset.nodes = nodes.length;
}
