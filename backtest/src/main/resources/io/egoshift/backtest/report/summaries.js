"use strict";
// The summaries before and after a boundary. Both are drawn in one layout, so an alter has one place.

const SIDES = { before: 1, after: 2 };
const FATE_OF_SIDES = { 1: "left", 2: "joined", 3: "stayed" };

/** Lays out the union of the two summaries in a box. D3's forces are seeded, so the picture is always the same. */
function sharedLayout(summaries, width, height) {
  const nodes = summaries.alters.map((name, index) => ({ name, sides: Number(summaries.sides[index]) }));
  const ties = nodes.flatMap((source, i) => nodes.slice(0, i).map((target, j) => (
    { source, target, sides: Number(summaries.ties[(i * (i - 1)) / 2 + j]) }))).filter((tie) => tie.sides);
  const ego = { fx: 0, fy: 0 };
  const pull = { 1: -0.2 * width, 2: 0.2 * width, 3: 0 };
  const crowding = Math.max(1, (2 * ties.length) / nodes.length);
  d3.forceSimulation([...nodes, ego])
    .force("ties", d3.forceLink(ties).distance(50).strength(0.15 / crowding))
    .force("apart", d3.forceManyBody().strength(-70))
    .force("room", d3.forceCollide(Math.min(36, 0.4 * Math.sqrt((width * height) / (nodes.length + 1)))).iterations(3))
    .force("x", d3.forceX((node) => pull[node.sides] ?? 0).strength(0.12))
    .force("y", d3.forceY(0).strength(0.08))
    .stop()
    .tick(250);
  return { nodes, ties, ego };
}

function summaryGraph(egoId, summaries, side) {
  return chart(`The summary ${side}`, (width) => {
    const height = summaries.alters.length > 14 ? 340 : 250;
    const { nodes, ties, ego } = sharedLayout(summaries, width, height);
    const isHere = ({ sides }) => (sides & SIDES[side]) !== 0;
    const label = (name, tone, fontSize) => ({
      show: true, position: "bottom", distance: 2, formatter: () => labelOf(name, 16), ...textStyle(tone, fontSize),
      textBorderColor: colour("card"), textBorderWidth: 3,
    });
    const alter = (node) => {
      const fate = FATE_OF_SIDES[node.sides];
      const shape = { value: [node.x, node.y], symbol: FATES[fate].symbol, symbolRotate: FATES[fate].turn };
      return isHere(node)
        ? { ...shape, symbolSize: 13, itemStyle: { color: colour(fate) }, label: label(node.name, "ink", 10.5) }
        : { ...shape, symbolSize: 8, itemStyle: { opacity: 0.7, color: colour("card"), borderColor: colour("other"), borderWidth: 1 } };
    };
    const link = (source, target, tone, opacity, type) => ({ source, target, lineStyle: { color: colour(tone), opacity, type } });
    const here = ties.filter(isHere);
    const opacity = Math.min(0.7, 3.5 / Math.sqrt(here.length));
    const isRegrouped = ({ source, target, sides }) => sides !== (source.sides & target.sides);
    const reach = (coordinate) => {
      const [min, max] = d3.extent([-50, 50, ...nodes.map((node) => node[coordinate])]);
      return { show: false, min, max };
    };
    return {
      height,
      grid: { left: 52, right: 52, top: 14, bottom: 26 },
      xAxis: reach("x"),
      yAxis: reach("y"),
      tooltip: tooltip("item", ({ dataType, dataIndex }) =>
        (dataType === "node" ? nameOf(nodes[dataIndex]?.name ?? egoId) : "an edge of the summary")),
      series: [{
        type: "graph",
        coordinateSystem: "cartesian2d",
        emphasis: { focus: "adjacency" },
        labelLayout: { hideOverlap: true },
        data: [...nodes.map(alter), {
          value: [0, 0], symbol: "roundRect", symbolSize: 17, itemStyle: { color: colour("accent") },
          label: { ...label(egoId, "accent", 11), fontWeight: 700 },
        }],
        links: [
          ...nodes.filter(isHere).map((node) => link(ego.index, node.index, "other", 0.45, "solid")),
          ...here.map((tie) => link(tie.source.index, tie.target.index, FATE_OF_SIDES[tie.sides], opacity,
            isRegrouped(tie) ? "dashed" : "solid")),
        ],
      }],
    };
  });
}

/** Both graphs with their captions, or just the latest where there is no boundary. */
function summaryGraphs(egoId, summaries, hasBoundary) {
  const [left, joined, stayed] = summaries.counts;
  const total = left + joined + stayed;
  const figure = (side, title, alters) => {
    const { start, end, snapshots, summarized, sample } = summaries[side];
    return el("figure", {},
      el("figcaption", {}, el("h3", {}, `${title}: ${span(start, end)}`),
        small(`${count(alters, "alter")}${sample ? " in a sample" : ""}, from `,
          summarized < snapshots && `the last ${summarized} of `, count(snapshots, "snapshot"))),
      summaryGraph(egoId, summaries, side));
  };
  const key = (fate, text) => el("span", { class: fate }, `${FATES[fate].mark} ${text}`);
  return [
    el("div", {},
      el("h3", {}, hasBoundary ? "The typical circle, before and after" : "The typical circle"),
      small("A segment's summary is the network closest to all its snapshots. Lines between alters are their own ties",
        hasBoundary ? ", dashed if the two stayed but their tie is only on this side." : ".",
        summaries.alters.length < total && ` ${summaries.alters.length} of ${count(total, "alter")} are drawn.`),
      hasBoundary && el("p", { class: "legend" },
        key("left", `${left} only before`), key("stayed", `${stayed} in both`), key("joined", `${joined} only after`),
        el("span", { class: "soft" }, "△ ▽ not in this one"))),
    el("div", { class: "pair" }, hasBoundary
      ? [figure("before", "Before", left + stayed), figure("after", "After", joined + stayed)]
      : figure("after", "Latest segment", total)),
  ];
}
