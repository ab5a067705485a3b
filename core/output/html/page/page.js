// Puts the page together.

let metric = 0;
const sides = data.graphs.length > 1 ? ["A: ", "B: "] : [""];
document.body.classList.toggle("comparison", sides.length > 1);
const graphs = data.graphs.map((model, side) => {
  const heading = sides[side]
    ? element("b", {}, sides[side] + model.name)
    : element("span", { class: "faint" }, "Click a module to open it, or a node for its formula");
  return new Graph(model, heading, select, draw);
});

let hottest = 0;
const timeline =
  data.timeline &&
  new Timeline(
    data.timeline,
    (item) => heat(Math.max(heatOf(pool[graphs[0].figures[metric][item]]) / (hottest || 1), 0.12)),
    (item) => goTo([item]),
  );

// Two graphs share one scale.
function draw() {
  const most = Math.max(...graphs.map((graph) => graph.sum(metric)));
  for (const graph of graphs) graph.draw(most);
  hottest = most;
  timeline?.draw();
  const parts = (graph, side) =>
    graph.parts[metric].length > 0 && [
      element("h2", {}, `${sides[side]}Hot spots: ${data.metrics[metric].title}`),
      ...graph.parts[metric].map((part) => partElement(graph, part, most)),
    ];
  fill("parts", graphs.map(parts));
}

function select(graph, id) {
  for (const each of graphs) each.select(each === graph ? id : undefined);
  timeline?.select(id);
  const item = graph.items[id];
  const { form, subtitle } = graph.labels(id);
  const figures = data.metrics.map((each, at) => {
    const [own, whole] = [pool[graph.figures[at][id]], pool[graph.figures[at][0]]];
    const share = shareText(own[0], whole[0]);
    return [each.title, figureText(own, each) + (share && ` (${share})`)];
  });
  const facts = (places) => definitions(places.map((place) => pool[place]));
  fill(
    "selection",
    element("h2", {}, sides[graphs.indexOf(graph)] + (item.name ?? pool[item.labels][1])),
    item.facts ? facts(item.facts) : element("div", { class: "faint" }, subtitle),
    item.backward && [element("h2", {}, "Backward"), item.backward.map(facts)].flat(),
    item.backward && element("h2", {}, "Both passes"),
    form !== "terminal" && definitions(figures),
  );
  document.querySelector("aside").scrollTo(0, 0);
}

function goTo(ids) {
  const found = graphs.filter((_, side) => ids[side] > 0);
  for (const graph of found) graph.reveal(ids[graphs.indexOf(graph)]);
  if (found.length === 0) return;
  select(found.at(-1), ids[graphs.indexOf(found.at(-1))]);
  for (const graph of found) graph.select(ids[graphs.indexOf(graph)]);
  document.querySelector("main").scrollIntoView({ block: "nearest" });
}

function partElement(graph, part, most) {
  const { name, type, figure, named, item } = part;
  const whole = pool[graph.figures[metric][0]][0];
  const share = figure[0] / whole;
  const hot = graph.heatOfPart(part) / (most || 1);
  const amount = element("span", { class: "faint" }, figureText(figure, data.metrics[metric]));
  const style = `width: ${100 * share}%; background: ${named ? heat(hot).fill : "var(--frame)"}`;
  return element(
    "button",
    {
      class: "part",
      title: name,
      onclick: () => goTo(graphs.map((g) => (g === graph ? item : 0))),
    },
    element(
      "span",
      {},
      shortened(name, 31),
      " ",
      element(
        "span",
        { class: "faint" },
        name.length + type.length < 33 && !name.includes(type) ? type : "",
      ),
    ),
    element("span", {}, amount, " ", element("b", {}, shareText(figure[0], whole))),
    element("span", { class: "share", style }),
  );
}

function showMetric(chosen) {
  metric = chosen;
  const button = ({ title }, at) =>
    element("button", { "aria-pressed": at === metric, onclick: () => showMetric(at) }, title);
  fill("metrics", data.metrics.map(button));
  const lead = data.lead ?? [graphs[0].headlines[metric]];
  const { level, mark, reason } = data.trust ?? {};
  fill(
    "lead",
    lead.map((sentence) => element("p", {}, sentence)),
    mark && element("p", {}, element("span", { class: `trust ${level}` }, mark), " ", reason),
  );
  draw();
}

document.title = `${data.title} – LayerHeat`;
fill("title", data.title);
fill(
  "cards",
  (data.cards ?? []).map(({ label, figure, detail, tone }) =>
    element(
      "div",
      { class: `card ${tone}` },
      element("span", { class: "faint" }, label),
      element("b", {}, figure),
      element("span", { class: "faint" }, detail),
    ),
  ),
);
fill(
  "findings",
  (data.findings ?? []).map(({ label, evidence, cure, gap, item }) => {
    const onclick = () => (gap === null ? goTo([item]) : timeline.showGap(gap));
    return [
      gap === null && item === null
        ? element("b", {}, label)
        : element("button", { onclick }, label),
      element("p", {}, evidence, " ", element("span", { class: "faint" }, cure)),
    ];
  }),
);
if (data.memory) showMemory(data.memory, (item) => goTo([item]));
document.getElementById("notes").hidden = data.notes.length === 0;
fill(
  "notes",
  element("summary", {}, data.notes.length === 1 ? "1 note" : `${data.notes.length} notes`),
  element("ul", {}, ...data.notes.map((note) => element("li", {}, note))),
);
fill("summary", data.totals ? plainTable(data.totals) : definitions(data.summary));
if (data.totals) document.getElementById("selection").after(document.getElementById("summary"));
fill(
  "graphs",
  graphs.map((graph) => graph.node),
);
new Tables(data.tables, (table, row) => {
  const name = pool[table.columns[0].cells[row]][0];
  goTo(table.links?.[row] ?? graphs.map((graph) => graph.find(name)));
});
showMetric(0);
darkScheme.addEventListener("change", () => showMetric(metric));
for (const graph of graphs) {
  graph.setZoom(
    Math.min(Math.max((graph.canvas.clientWidth - 20) / (graph.size.width + 24), 0.7), 1),
  );
  // Two graphs start at their inputs, where they line up.
  if (graphs.length === 1) graph.scrollTo(graph.parts[0][0]?.item);
}
