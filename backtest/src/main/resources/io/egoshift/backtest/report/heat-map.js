"use strict";
// An ego's alters by time, with the score below on the same axis. Columns are the windows in which it was active.

const ROW_HEIGHT = 13;
const MOST_ROWS = 36;
const MOST_ROWS_OF_A_FATE = 12;
const MOST_OTHERS = 6;
const NARROWEST_COLUMN = 9;
const MOST_COLUMNS = 48;
const SCORE_HEIGHT = 84;

/** The column at which a boundary, or any time, falls. */
const columnOf = (ego, time) => d3.bisectLeft(ego.columns, time);

/** Splits rows by the circles that they belong to, with those who are in none last. */
function byCircle(rows, circles) {
  const shown = circles.map((circle) => circle.filter((row) => rows.includes(row)));
  const circleOf = (row) => shown.findIndex((circle) => circle.length > 1 && circle.includes(row));
  return d3.sort(d3.groups(rows, circleOf), ([circle]) => (circle < 0 ? Infinity : circle))
    .map(([circle, members]) => ({ circle: circle >= 0, rows: members }));
}

/** The heat map's bands of rows, top down. They run from those seen early to those seen late. */
function bandsOf(ego, boundary, visible) {
  const seen = ego.presence.map((digits) => visible.filter((column) => digits[column] === "1"));
  const meanColumn = (row) => d3.mean(seen[row]);
  const best = (rows, weight, most) => d3.sort(d3.sort(rows, (row) => -weight(row)).slice(0, most), meanColumn);
  const seenOver = (times) => d3.range(seen.length).filter((row) => seen[row].length > times);
  if (!boundary) {
    return byCircle(best(seenOver(0), (row) => seen[row].length, MOST_ROWS), ego.circles ?? []).map(({ circle, rows }, index) => (
      { rows, tone: "stayed", title: circle ? `circle ${index + 1}` : "others" }));
  }
  const named = Object.keys(FATES).flatMap((fate) =>
    byCircle(boundary[fate].rows.slice(0, MOST_ROWS_OF_A_FATE), boundary[fate].circles).map(({ circle, rows }) => (
      { rows, tone: fate, mark: FATES[fate].mark, title: circle ? `a circle ${fate}` : fate })));
  const taken = new Set(named.flatMap((band) => band.rows));
  const cut = columnOf(ego, boundary.at);
  const shareOf = (row, onSide) => seen[row].filter(onSide).length / Math.max(1, visible.filter(onSide).length);
  const rise = (row) => shareOf(row, (column) => column >= cut) - shareOf(row, (column) => column < cut);
  const others = (sign) => best(seenOver(2).filter((row) => !taken.has(row) && sign * rise(row) > 0),
    (row) => sign * rise(row), Math.min(MOST_OTHERS, (MOST_ROWS - taken.size) / 2));
  return [
    { rows: others(-1), tone: "other", title: "seen less" },
    ...named,
    { rows: others(1), tone: "other", title: "seen more" },
  ].filter((band) => band.rows.length);
}

function heatMap(ego, boundary) {
  return chart("Alters by time, and the change score against the threshold", (width) => {
    const narrow = width < 560;
    const letters = Math.min(narrow ? 12 : 24, d3.max(ego.alters, (name) => name.length) ?? 0);
    const sides = { left: Math.max(80, 24 + letters * (narrow ? 6 : 6.8)), right: narrow ? 18 : 110 };
    const columns = ego.columns.length;
    const fitting = Math.min(columns, boundary ? MOST_COLUMNS : columns, Math.floor((width - sides.left - sides.right) / NARROWEST_COLUMN));
    const centre = boundary ? columnOf(ego, boundary.at) : columns;
    const first = Math.max(0, Math.min(columns - fitting, centre - Math.floor(fitting / 2)));
    const bands = bandsOf(ego, boundary, d3.range(first, first + fitting));
    const rows = bands.flatMap((band) => band.rows.map((row) => ({ ...band, name: ego.alters[row], digits: ego.presence[row] })));
    const top = 30;
    const mapHeight = rows.length * ROW_HEIGHT;
    const scoreTop = top + mapHeight + 38;
    const dates = (gridIndex) => axis({
      type: "category", gridIndex, data: ego.columns.map((start) => when(start)), axisLabel: { padding: [0, 10] },
    });
    const zoom = { show: fitting < columns, filterMode: "none" };
    return {
      height: scoreTop + SCORE_HEIGHT + (zoom.show ? 34 : 8),
      grid: [{ ...sides, top, height: mapHeight }, { ...sides, top: scoreTop, height: SCORE_HEIGHT }],
      tooltip: tooltip("item", ({ seriesType, value: [column, y] }) => [`${when(ego.columns[column])}: `,
        seriesType === "heatmap" ? nameOf(rows[y].name) : `score ${y.toFixed(2)}`]),
      xAxis: [dates(0), { ...dates(1), axisLabel: { show: false } }],
      yAxis: [
        axis({
          type: "category", inverse: true, data: d3.range(rows.length).map(String), axisLine: { show: false },
          axisLabel: {
            interval: 0, hideOverlap: false, margin: 6, fontSize: narrow ? 10 : 11,
            color: (y) => colour(rows[y].tone === "other" ? "soft" : rows[y].tone),
            formatter: (y) => `\u200e${labelOf(rows[y].name, letters)} ${rows[y].mark ?? ""}`.trim(),
          },
        }),
        axis({
          gridIndex: 1, min: 0, splitLine: { show: false },
          max: Math.ceil(2.1 * d3.max([run.threshold, ...ego.scores])) / 2, interval: Infinity,
          name: "change\nscore", nameLocation: "middle", nameRotate: 0, nameGap: 30, nameTextStyle: textStyle("ink", 12),
        }),
      ],
      dataZoom: [{
        type: "slider", ...zoom, xAxisIndex: [0, 1], startValue: first, endValue: first + fitting - 1,
        ...sides, height: 12, bottom: 10, fillerColor: `${colour("other")}55`, moveHandleSize: 0,
        showDetail: false, showDataShadow: false, brushSelect: false, borderColor: colour("line"),
      }],
      visualMap: { show: false, seriesIndex: 1, min: 0, max: 1 },
      series: [backdrop(bands, narrow), cells(rows, boundary ? centre - boundary.snapshotsBefore : 0),
        boundaryLines(ego, boundary, 0), scoreLine(ego, narrow), boundaryLines(ego, boundary, 1)],
    };
  });
}

/** Cells from before the snapshots that the alert compared are pale. */
function cells(rows, firstCompared) {
  return {
    type: "heatmap",
    progressive: 0,
    itemStyle: { borderColor: colour("card"), borderWidth: 1.5, borderRadius: 2 },
    data: rows.flatMap(({ digits, tone }, y) => {
      const color = colour(tone);
      const cell = (x) => ({ value: [x, y, 1], itemStyle: { color, opacity: x < firstCompared ? 0.4 : 1 } });
      return [...digits].flatMap((digit, x) => (digit === "1" ? [cell(x)] : []));
    }),
  };
}

/** A tint behind each band, and its title in the margin. */
function backdrop(bands, narrow) {
  const firstRows = d3.cumsum([0, ...bands.map((band) => band.rows.length)]);
  return {
    type: "custom", silent: true, z: 1, data: bands.map(() => [0, 0]),
    renderItem({ dataIndex, coordSys: { x, y, width } }) {
      const { rows, tone, title } = bands[dataIndex];
      const shape = { x, y: y + firstRows[dataIndex] * ROW_HEIGHT + 1, width, height: rows.length * ROW_HEIGHT - 2 };
      const ink = colour(tone === "other" ? "soft" : tone);
      const margin = [
        { type: "rect", shape: { ...shape, x: x + width + 5, width: 2 }, style: { fill: colour(tone) } },
        { type: "text", x: x + width + 12, y: shape.y + shape.height / 2, style: { text: title, fill: ink, fontSize: 11, verticalAlign: "middle" } },
      ];
      return { type: "group", children: [{ type: "rect", shape, style: { fill: colour(tone), opacity: 0.07 } }, ...(narrow ? [] : margin)] };
    },
  };
}

/** A line at the left edge of each boundary's column, which no built-in mark can reach on a category axis. */
function boundaryLines(ego, chosen, grid) {
  return {
    type: "custom", silent: true, z: 5, xAxisIndex: grid, yAxisIndex: grid,
    data: ego.boundaries.map(({ at }) => [columnOf(ego, at), 0]),
    renderItem({ dataIndex, coordSys }, api) {
      const x = api.coord([api.value(0), 0])[0] - api.size([1, 0])[0] / 2;
      if (x < coordSys.x || x > coordSys.x + coordSys.width) return null;
      const isChosen = ego.boundaries[dataIndex] === chosen;
      const style = { stroke: colour("accent"), lineWidth: isChosen ? 2 : 1, lineDash: isChosen ? [] : [3, 3] };
      const line = { type: "line", shape: { x1: x, x2: x, y1: coordSys.y - 5, y2: coordSys.y + coordSys.height }, style };
      const date = {
        type: "text", x, y: coordSys.y - 20,
        style: { text: when(chosen?.at), fill: colour("accent"), fontSize: 12, fontWeight: 700, align: "center" },
      };
      return { type: "group", children: isChosen && grid === 0 ? [line, date] : [line] };
    },
  };
}

function scoreLine(ego, narrow) {
  const raised = new Set(ego.boundaries.map((boundary) => boundary.detectedIn));
  const alert = { symbol: "diamond", symbolSize: 12, itemStyle: { color: colour("accent") } };
  return {
    type: "line", xAxisIndex: 1, yAxisIndex: 1, color: colour("stayed"), lineStyle: { width: 1.5 },
    symbol: "circle", symbolSize: 3, showAllSymbol: true,
    data: ego.scores.map((score, column) => ({ value: [column, score === null ? "-" : Math.max(0, score)], ...(raised.has(column) && alert) })),
    markLine: {
      symbol: "none", silent: true, precision: 6, data: [{ yAxis: run.threshold }], lineStyle: { color: colour("soft") },
      label: { ...textStyle(), formatter: `threshold${narrow ? " " : "\n"}${run.threshold}`, position: narrow ? "insideStartTop" : "end" },
    },
  };
}
