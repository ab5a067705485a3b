// Draws one model. Each module comes laid out as a room, with the modules in it closed:
//
//   item  labels (shape, title, subtitle), name, facts; of a module also its room, its children in
//         the order of the room's boxes, and its tensors in the order of the room's edges
//   room  width, height, boxes (x, y, width, height), edges (the box at each end or -1, and the
//         points of cubic curves)
//   part  name, type, figure, named (false for a remainder or a run), item (where a click leads),
//         items (the outermost ones that make up the part)
//
// To open a module in place, its room's neighbours move apart along both axes.

// Returns a map of one axis that stretches each span [start, length, wanted] to its wanted length.
function stretched(spans) {
  const jumps = [];
  const moved = (place) => jumps.reduce((sum, [at, by]) => (place > at ? sum + by : sum), place);
  for (const [start, length, wanted] of spans.sort((a, b) => a[2] - b[2])) {
    const middle = start + length / 2;
    const before = wanted / 2 - (moved(middle) - moved(start));
    if (before > 0) jumps.push([start + 0.25, before]);
    const after = wanted / 2 - (moved(start + length) - moved(middle));
    if (after > 0) jumps.push([start + length - 0.25, after]);
  }
  return moved;
}

class Graph {
  constructor(model, heading, onSelect, onChange) {
    Object.assign(this, model, { onSelect, onChange, open: new Set(model.open), zoom: 1 });
    this.parents = [];
    this.items.forEach((item, id) => {
      for (const child of item.children ?? []) this.parents[child] = id;
    });
    this.canvas = element("div", { class: model.unlinked ? "canvas unlinked" : "canvas" });
    this.legend = element("div", { class: "bar" });
    const button = (label, text, onclick) =>
      element("button", { "aria-label": label, title: label, onclick }, text);
    const controls = element(
      "nav",
      {},
      button("Close all modules", "Close all", () => this.setOpen([])),
      button("Zoom out", "−", () => this.zoomBy(0.8)),
      button("Zoom in", "+", () => this.zoomBy(1.25)),
    );
    const top = element("div", { class: "bar" }, heading, controls);
    this.node = element("div", { class: "graph" }, top, this.canvas, this.legend);
    this.followPointer();
  }

  followPointer() {
    this.canvas.addEventListener("pointerdown", () => {
      this.dragged = 0;
    });
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1 || event.pointerType !== "mouse" || event.target === this.canvas)
        return;
      this.dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      this.canvas.scrollBy(-event.movementX, -event.movementY);
    });
    this.canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    });
  }

  labels(id) {
    const [form, title, subtitle] = pool[this.items[id].labels];
    const stack = this.stacks.find((each) => each.first === id && !this.open.has(each.rest));
    if (!stack) return { form, title, subtitle };
    const last = pool[this.items[stack.rest].labels][1].split(" … ").pop();
    return { form, title: `${title} … ${last}`, subtitle };
  }

  // Adds each closed stack's figures to its first module. Returns the end of the colour scale.
  sum(metric) {
    this.metric = metric;
    this.sums = this.figures[metric].map((place) => [...pool[place]]);
    this.copies = this.items.map(() => 1);
    for (const { rest, copies } of this.stacks.filter((each) => !this.open.has(each.rest))) {
      for (let at = 0; at < copies.length; at += 2) {
        const [copy, first] = [copies[at], copies[at + 1]];
        this.sums[first][0] += this.sums[copy][0];
        this.sums[first][1] ||= this.sums[copy][1];
        this.sums[first][3] = (this.sums[first][3] ?? 0) + (this.sums[copy][3] ?? 0);
        this.copies[first] += this.copies[copy];
      }
      this.sums[rest] = [0, false, " "];
    }
    const isShown = (id) =>
      id === 0 || (this.isOpen(this.parents[id]) && isShown(this.parents[id]));
    const most = this.hottestIn(0);
    // As in the window, the first part stays on the scale if its closed rival could pass for hottest.
    const [first, second] = this.parts[metric].map((part) => part.item);
    const rivals =
      second > 0 &&
      isShown(first) &&
      isShown(second) &&
      !this.isOpen(second) &&
      this.hottestIn(second) >= 0.8 * most;
    return Math.max(most, rivals ? heatOf(this.sums[first]) : 0);
  }

  isOpen(id) {
    return id === 0 || this.open.has(id);
  }

  // Returns the heat of the hottest closed box that the item is or holds.
  hottestIn(id) {
    if (!this.isOpen(id)) return heatOf(this.sums[id]);
    return (this.items[id].children ?? []).reduce(
      (most, at) => Math.max(most, this.hottestIn(at)),
      0,
    );
  }

  // Returns the heat that colours a part: that of its box, or of the hottest of its boxes.
  heatOfPart({ figure, items }) {
    const shown = (id) => {
      const around = id === 0 ? 0 : shown(this.parents[id]);
      return this.isOpen(around) ? id : around;
    };
    const hottest = items.reduce((found, id) => Math.max(found, heatOf(this.sums[shown(id)])), 0);
    return Math.min(heatOf(figure), hottest || Infinity);
  }

  // Returns the size of an open module, with its boxes and edges in its own coordinates.
  arrange(id) {
    const { room, children, tensors } = this.items[id];
    const { width, height, boxes, edges } = pool[room];
    const inner = children.map((child) => this.open.has(child) && this.arrange(child));
    const spans = (axis, size) =>
      boxes.flatMap((box, at) => (inner[at] ? [[box[axis], box[axis + 2], inner[at][size]]] : []));
    const [movedX, movedY] = [stretched(spans(0, "width")), stretched(spans(1, "height"))];
    const placed = boxes.map(([x, y, w, h], at) => {
      const size = inner[at] || { width: w, height: h };
      const left = movedX(x + w / 2) - size.width / 2;
      const top = movedY(y + h / 2) - size.height / 2;
      const rect = { left, top, width: size.width, height: size.height };
      return { id: children[at], ...rect, inner: inner[at], shift: [left - x, top - y] };
    });
    const arranged = { width: movedX(width), height: movedY(height), boxes: placed };
    const ports = { in: new Map(), out: new Map() };
    arranged.edges = edges.map(([from, to, ...places], at) => {
      const points = [];
      for (let i = 0; i < places.length; i += 2) points.push([places[i], places[i + 1]]);
      const moved = points.map(([x, y]) => [movedX(x), movedY(y)]);
      const last = points.length - 1;
      for (const [box, end, next, side] of [
        [placed[from], 0, 1, "out"],
        [placed[to], last, last - 1, "in"],
      ]) {
        if (!box) continue;
        for (const i of [end, next])
          moved[i] = [points[i][0] + box.shift[0], points[i][1] + box.shift[1]];
        if (!box.inner) continue;
        const x = box.left + (box.inner.ports[side].get(tensors[at]) ?? box.width / 2);
        const y = side === "in" ? box.top : box.top + box.height;
        moved[end] = [x, y];
        moved[next] = [x, side === "in" ? y - 12 : y + 12];
      }
      if (from < 0 && points[0][1] === 0) {
        // The title stands at the side, so the edge crosses the header in the middle.
        const x = points[0][0] - width / 2 + arranged.width / 2;
        for (const point of moved.slice(0, 5)) point[0] = x;
        ports.in.set(tensors[at], x);
      }
      if (to < 0 && points[last][1] === height) ports.out.set(tensors[at], moved[last][0]);
      return { points: moved, ends: to >= 0 && !placed[to].inner };
    });
    return { ...arranged, ports };
  }

  drawEdge({ points, ends }) {
    const path = `M${points[0]}C${points.slice(1).join(" ")}`;
    const edge = shape("path", { class: "edge", d: path });
    if (!ends || this.unlinked) return edge;
    const [[x0, y0], [x, y]] = points.slice(-2);
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(y - y0, x - x0) * 180) / Math.PI})`;
    return [edge, shape("path", { class: "arrow", d: "M0 0l-6 3v-6z", transform })];
  }

  drawTexts({ id, width, height, inner }) {
    const { form, title, subtitle } = this.labels(id);
    const text = (words, x, y, style, anchor = "start") =>
      shape("text", { x, y, class: style, "text-anchor": anchor }, words);
    if (form === "terminal") {
      return [
        text(shortened(title, 17), width / 2, 14, "title", "middle"),
        text(shortened(subtitle, 20), width / 2, 28, "subtitle", "middle"),
      ];
    }
    const sum = this.sums[id];
    const figure = (this.copies[id] > 1 && sum[0] > 0 ? "Σ " : "") + figureText(sum, this.about);
    const share = shareText(sum[0], this.sums[0][0]);
    if (inner) {
      return [
        text(`▾ ${shortened(title, Math.floor((width / 2 - 24) / 7))}`, 8, 16, "title"),
        text([figure, share].filter(Boolean).join(" · "), width - 8, 16, "", "end"),
      ];
    }
    const mark = this.items[id].children ? "▸ " : "";
    if (form === "light")
      return text(
        mark + shortened(title, Math.floor(width / 7)),
        width / 2,
        14,
        "subtitle",
        "middle",
      );
    const [first, second] = [height / 2 - 3, height / 2 + 11];
    const room = (other, letter) => Math.floor((width - 22 - 6.4 * other.length) / letter);
    return [
      text(mark + shortened(title, room(share, 8.2) - mark.length), 8, first, "title"),
      text(share, width - 8, first, "title", "end"),
      text(shortened(subtitle, room(figure.trim(), 6)), 8, second, "subtitle"),
      text(figure, width - 8, second, "", "end"),
    ];
  }

  drawBox(box, most) {
    const { id, left, top, width, height, inner } = box;
    const { form, title } = this.labels(id);
    const [amount, bound] = this.sums[id];
    const plain = { fill: inner ? "rgb(120 140 180 / 7%)" : "var(--plain)", ink: "var(--ink)" };
    const hot = heatOf(this.sums[id]) / most;
    const colours = amount > 0 && !inner ? heat(hot) : plain;
    // An open module that lies on the scale shows its colour as a band.
    const band = inner && amount > 0 && hot <= 1 && { width, height: 4, fill: heat(hot).fill };
    const act = (event) => {
      event.stopPropagation();
      if (event.type === "click" && this.dragged > 4) return;
      const inHeader = event.offsetY === undefined || this.headerHas(group, event);
      if (this.items[id].children && (!inner || inHeader)) this.toggle(id);
      this.onSelect(this, id);
    };
    const classes = [inner && "open", bound && amount === 0 && "unknown", this.marks?.[id]];
    const attributes = {
      class: ["box", ...classes].filter(Boolean).join(" "),
      transform: `translate(${left} ${top})`,
      style: `color: ${colours.ink}`,
      role: "button",
      tabindex: 0,
      "aria-label": this.items[id].name ?? title,
      onclick: act,
      onkeydown: (event) => event.key === "Enter" && act(event),
    };
    if (this.items[id].children) attributes["aria-expanded"] = Boolean(inner);
    const rx = form === "terminal" ? height / 2 : 6;
    const group = shape(
      "g",
      attributes,
      shape("title", {}, this.items[id].name ?? title),
      shape("rect", { width, height, rx, fill: colours.fill }),
      band && shape("rect", { ...band, rx: 2 }),
      this.drawTexts(box),
    );
    this.drawn.set(id, group);
    if (!inner) return group;
    return [group, shape("g", { transform: attributes.transform }, this.drawRoom(inner, most))];
  }

  headerHas(group, event) {
    return event.clientY - group.getBoundingClientRect().top < 26 * this.zoom;
  }

  drawRoom({ boxes, edges }, most) {
    return [
      edges.flatMap((edge) => this.drawEdge(edge)),
      boxes.flatMap((box) => this.drawBox(box, most)),
    ].flat();
  }

  // `most` is the end of the colour scale.
  draw(most) {
    this.about = data.metrics[this.metric];
    this.drawn = new Map();
    this.size = this.arrange(0);
    const viewBox = `-12 -12 ${this.size.width + 24} ${this.size.height + 24}`;
    const { scrollLeft, scrollTop } = this.canvas;
    this.svg = shape("svg", { viewBox }, this.drawRoom(this.size, most || 1));
    this.canvas.replaceChildren(this.svg);
    this.setZoom(this.zoom);
    this.canvas.scrollTo(scrollLeft, scrollTop);
    this.select(this.selected);
    this.drawLegend(most);
  }

  drawLegend(most) {
    const steps = [0, 0.25, 0.5, 0.75, 1].map((share) => heat(share).fill);
    const style = `background: linear-gradient(to right, ${steps})`;
    const ramp = element("span", { class: "ramp", style });
    const end = amountText(most, this.about);
    const scale = element("span", { class: "legend" }, "0", ramp, end);
    const keys = [...new Set(Object.values(this.marks ?? {}))].map((mark) =>
      element("span", { class: `key ${mark}` }, mark),
    );
    const summed = [...this.drawn.keys()].some((id) => this.copies[id] > 1);
    const words = [
      this.about.unit === "time" ? `${this.about.title} on ${this.device}` : this.about.title,
      summed && "Σ sums the repeated blocks",
    ];
    const caption = element("span", { class: "faint" }, words.filter(Boolean).join("; "));
    this.legend.replaceChildren(caption, element("span", { class: "legend" }, keys), scale);
  }

  setZoom(zoom) {
    this.zoom = Math.min(Math.max(zoom, 0.05), 3);
    this.svg.setAttribute("width", (this.size.width + 24) * this.zoom);
    this.svg.setAttribute("height", (this.size.height + 24) * this.zoom);
  }

  zoomBy(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.canvas;
    const before = this.zoom;
    this.setZoom(before * factor);
    const about = (place, size) => ((place + size / 2) * this.zoom) / before - size / 2;
    this.canvas.scrollTo(about(scrollLeft, clientWidth), about(scrollTop, clientHeight));
  }

  setOpen(ids) {
    this.open = new Set(ids);
    this.onChange();
  }

  // The module's top stays where it is on the screen.
  toggle(id) {
    const topOf = () => {
      const { left, width, top } = this.drawn.get(id).getBoundingClientRect();
      return [left + width / 2, top];
    };
    const [x, y] = topOf();
    if (!this.open.delete(id)) this.open.add(id);
    this.onChange();
    this.canvas.scrollBy(topOf()[0] - x, topOf()[1] - y);
    this.drawn.get(id).focus({ preventScroll: true });
  }

  select(id) {
    this.drawn.get(this.selected)?.classList.remove("selected");
    this.selected = id;
    this.drawn.get(id)?.classList.add("selected");
  }

  scrollTo(id) {
    let shown = id;
    while (shown && !this.drawn.has(shown)) shown = this.parents[shown];
    if (!shown) return;
    const box = this.drawn.get(shown).getBoundingClientRect();
    const view = this.canvas.getBoundingClientRect();
    this.canvas.scrollBy(
      box.left + box.width / 2 - view.left - view.width / 2,
      box.top - view.top - Math.max((view.height - box.height) / 2, 30),
    );
  }

  reveal(id) {
    const around = [];
    for (let at = this.parents[id]; at; at = this.parents[at]) around.push(at);
    this.setOpen([...this.open, ...around]);
    this.scrollTo(id);
  }

  // Returns the first item with that name, in which * stands for a number.
  find(name) {
    const escaped = name.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", "(\\d+|\\*)");
    const pattern = new RegExp(`^${escaped}(/|$)`);
    return this.items.findIndex((item) => pattern.test(item.name ?? ""));
  }
}
