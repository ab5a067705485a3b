// The memory over one step, stacked by kind. views/charts/step_memory_chart.cpp has the same colours.

const holdingColours = ["#9aa3b2", "#5b6472", "#cc79a7", "#009e73", "#3d8fd6", "#e69f00"];

function showMemory({ headline, kinds, columns, gpu, trains }, onPick) {
  const totals = columns.map(({ bytes }) => bytes.reduce((sum, each) => sum + each));
  const peak = Math.max(...totals);
  // A GPU far above the peak would flatten the chart.
  const line = gpu && gpu.bytes <= 8 * peak ? gpu : null;
  const most = 1.15 * Math.max(peak, line?.bytes ?? 0, 1);
  const x = (at) => `${(100 * at) / columns.length}%`;
  const y = (bytes) => `${100 - (100 * bytes) / most}%`;
  const areas = kinds.map((_, kind) => {
    const tops = columns.map(({ bytes }, at) => {
      const top = 1 - bytes.slice(0, kind + 1).reduce((sum, each) => sum + each) / most;
      return `${at},${top} ${at + 1},${top}`;
    });
    const points = `0,1 ${tops.join(" ")} ${columns.length},1`;
    return shape("polygon", { points, fill: holdingColours[kind] });
  });
  const columnAt = (event) => {
    const { left, width } = chart.getBoundingClientRect();
    const at = Math.floor(((event.clientX - left) / width) * columns.length);
    return columns[Math.max(Math.min(at, columns.length - 1), 0)];
  };
  const tip = shape("title");
  const starts = [...columns.keys()].filter((at) => columns[at].pass !== columns[at - 1]?.pass);
  const chart = shape(
    "svg",
    {
      role: "img",
      "aria-label": headline,
      onclick: (event) => columnAt(event).item > 0 && onPick(columnAt(event).item),
      onpointermove: (event) => {
        const { name, bytes } = columnAt(event);
        const parts = kinds.map((kind, at) => bytes[at] > 0 && `${kind} ${bytesText(bytes[at])}`);
        tip.textContent = [name, ...parts.filter(Boolean)].join("\n");
      },
    },
    tip,
    shape(
      "svg",
      { viewBox: `0 0 ${columns.length} 1`, preserveAspectRatio: "none" },
      areas.reverse(),
    ),
    starts.slice(0, 12).map((at) => {
      const isLate = at > 0.92 * columns.length;
      const end = isLate ? { x: "100%", "text-anchor": "end" } : { x: x(at), dx: 4 };
      return [
        at > 0 && shape("line", { x1: x(at), x2: x(at), y1: 0, y2: "100%", class: "pass" }),
        shape("text", { y: "100%", dy: 15, ...end }, columns[at].pass),
      ];
    }),
    line && [
      shape("line", { x1: 0, x2: "100%", y1: y(line.bytes), y2: y(line.bytes), class: "gpu" }),
      shape("text", { x: 4, y: y(line.bytes), dy: -5 }, `${line.name}: ${bytesText(line.bytes)}`),
    ],
    shape("circle", { cx: x(totals.indexOf(peak) + 0.5), cy: y(peak), r: 4.5 }),
  );
  const key = kinds.map(
    (kind, at) =>
      columns.some(({ bytes }) => bytes[at] > 0) &&
      element("span", {}, element("i", { style: `background: ${holdingColours[at]}` }), kind),
  );
  const section = document.getElementById("memory");
  section.hidden = false;
  if (trains) document.querySelector("main").before(section);
  fill(
    "memory",
    element(
      "div",
      { class: "bar" },
      element("span", {}, element("b", {}, "Memory. "), headline),
      element("span", { class: "holdings" }, key),
    ),
    chart,
  );
}
