// One step on a canvas, with its longest gaps beside it. A bar is its start, its length, its label,
// its item in the graph, and the row and time of its launch.

const rowHeight = 24;
const namesWidth = 130;

function timeText(microseconds) {
  return amountText(microseconds, { unit: "time" });
}

class Timeline {
  constructor(model, colourOf, onPick) {
    Object.assign(this, { model, colourOf, from: model.start, span: model.end - model.start });
    this.canvas = element("canvas", {
      role: "img",
      "aria-label": model.headline,
      style: `height: ${(model.rows.length + 1) * rowHeight}px`,
      onwheel: (event) => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        this.zoom(event.offsetX, 1.003 ** -event.deltaY, 0);
      },
      onpointerdown: () => {
        this.dragged = 0;
      },
      onpointermove: (event) => {
        if (event.buttons) {
          this.dragged += Math.abs(event.movementX);
          this.zoom(0, 1, event.movementX);
        }
        const lines = this.barsAt(event).map(
          (bar) => `${pool[bar[2]] ?? "idle"}: ${timeText(bar[1])}`,
        );
        this.canvas.title = lines.slice(-12).join("\n");
      },
      onclick: (event) => {
        const item = this.barsAt(event).at(-1)?.[3];
        if (item > 0 && this.dragged < 4) onPick(item);
      },
    });
    const button = (text, onclick) => element("button", { onclick }, text);
    const middle = () => (namesWidth + this.canvas.clientWidth) / 2;
    this.gaps = model.gaps.map(([, length, words], at) =>
      element(
        "button",
        { class: "gap", title: words, onclick: () => this.showGap(at) },
        element("b", {}, `${at + 1}. ${timeText(length)}`),
        " ",
        words,
      ),
    );
    document.getElementById("timeline").hidden = false;
    fill(
      "timeline",
      element(
        "div",
        { class: "bar" },
        element("span", {}, element("b", {}, "Timeline. "), model.headline),
        element(
          "nav",
          { "aria-label": "Zoom" },
          button("Zoom in", () => this.zoom(middle(), 2, 0)),
          button("Zoom out", () => this.zoom(middle(), 0.5, 0)),
          button("Whole step", () => this.show(model.start, model.end - model.start)),
        ),
      ),
      this.gaps.length > 0 && element("h2", {}, "Longest gaps"),
      this.canvas,
      this.gaps.length > 0 && element("div", { class: "gaps" }, this.gaps),
    );
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  get width() {
    return Math.max(this.canvas.clientWidth - namesWidth, 1);
  }

  x(time) {
    return ((time - this.from) / this.span) * this.width;
  }

  show(from, span, gap) {
    this.span = Math.max(Math.min(span, this.model.end), 1);
    this.from = Math.max(Math.min(from, this.model.end - this.span), 0);
    this.gap = gap;
    for (const [at, line] of this.gaps.entries()) line.setAttribute("aria-pressed", at === gap);
    this.draw();
  }

  zoom(x, factor, shift) {
    const share = Math.max(x - namesWidth, 0) / this.width;
    const span = this.span / factor;
    this.show(this.from + share * this.span - (share + shift / this.width) * span, span, this.gap);
  }

  showGap(at) {
    const [start, length] = this.model.gaps[at];
    this.show(start - length / 4, 1.5 * length, at);
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  select(item) {
    this.selected = item;
    this.draw();
  }

  barsAt({ offsetX, offsetY }) {
    const time = this.from + ((offsetX - namesWidth) / this.width) * this.span;
    const reach = this.span / this.width;
    const bars = this.model.rows[Math.floor(offsetY / rowHeight)]?.bars ?? [];
    return bars.filter(
      ([start, length]) => start - reach <= time && time <= start + length + reach,
    );
  }

  // Returns one row of nested calls: at each moment, the innermost that has room for its name.
  flattened(calls) {
    const shown = Array(Math.floor(this.width));
    for (const call of calls) {
      const [left, right] = [this.x(call[0]), this.x(call[0] + call[1])].map(Math.round);
      for (let at = Math.max(left, 0); at < Math.min(right, shown.length); at++)
        if (right - left >= 60 || !shown[at]) shown[at] = call;
    }
    const column = this.span / this.width;
    const pieces = [];
    for (const [at, call] of shown.entries()) {
      if (call && call === shown[at - 1]) pieces.at(-1)[1] += column;
      else if (call) pieces.push([this.from + at * column, column, call[2]]);
    }
    return pieces;
  }

  // Where bars are narrower than a few pixels, a column is filled as high as they cover it.
  drawRow(pen, bars, top, colourOf) {
    const height = rowHeight - 3;
    const columns = new Map();
    for (const bar of bars) {
      const left = Math.max(this.x(bar[0]), 0);
      const right = Math.min(this.x(bar[0] + bar[1]), this.width);
      if (right - left >= 4) {
        const { fill, ink } = colourOf(bar);
        pen.fillStyle = fill;
        pen.fillRect(left, top, right - left, height);
        pen.fillStyle = "#0003";
        pen.fillRect(right - 1, top, 1, height);
        pen.fillStyle = ink;
        const letters = Math.floor((right - left - 6) / 6.5);
        const label = pool[bar[2]] ?? "";
        if (letters > 4)
          pen.fillText(
            label.length > letters ? `${label.slice(0, letters - 1)}…` : label,
            left + 3,
            top + height / 2,
            right - left - 5,
          );
        continue;
      }
      for (let at = Math.floor(left); at < right && left < right; at++) {
        const width = Math.min(right, at + 1) - Math.max(left, at);
        const [covered, widest, own] = columns.get(at) ?? [0, 0];
        columns.set(at, [covered + width, Math.max(widest, width), width > widest ? bar : own]);
      }
    }
    for (const [at, [covered, , bar]] of columns) {
      pen.fillStyle = colourOf(bar).fill;
      pen.fillRect(at, top + height, 1, -height * Math.min(covered, 1));
    }
  }

  drawArrows(pen) {
    const gap = this.model.gaps[this.gap];
    const all = this.model.rows.flatMap(({ bars }, row) =>
      bars
        .filter((bar) => bar.length > 4 && bar[0] >= this.from && bar[0] <= this.from + this.span)
        .map((bar) => ({ bar, row })),
    );
    const chosen = all.filter(
      ({ bar }) => bar[3] === this.selected || (gap && Math.abs(gap[0] + gap[1] - bar[0]) < 0.01),
    );
    this.arrows = (chosen.length === 0 && all.length <= 24 ? all : chosen).slice(0, 24);
    pen.beginPath();
    for (const { bar, row } of this.arrows) {
      const [from, to] = [
        [this.x(bar[5]), (bar[4] + 0.5) * rowHeight],
        [this.x(bar[0]), row * rowHeight],
      ];
      const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
      for (const end of [
        from,
        ...[0.45, -0.45].map((turn) => [
          to[0] + 6 * Math.cos(back + turn),
          to[1] + 6 * Math.sin(back + turn),
        ]),
      ]) {
        pen.moveTo(...to);
        pen.lineTo(...end);
      }
    }
    pen.stroke();
  }

  drawAxis(pen, top) {
    const wanted = (this.span * 110) / this.width;
    const tick = [1, 2, 5, 10]
      .map((n) => n * 10 ** Math.floor(Math.log10(wanted)))
      .find((n) => n >= wanted / 1.5);
    const [unit, name] = this.from + this.span >= 2000 ? [1000, "ms"] : [1, "µs"];
    const digits = Math.max(0, Math.ceil(Math.log10(unit / tick) - 1e-9));
    for (let at = Math.ceil(this.from / tick); this.x(at * tick) < this.width - 50; at++) {
      pen.fillRect(this.x(at * tick), top, 1, 14);
      pen.fillText(
        `${((at * tick) / unit).toFixed(digits)} ${name}`,
        this.x(at * tick) + 4,
        top + 9,
      );
    }
  }

  draw() {
    const { canvas, model } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const dark = darkScheme.matches;
    const ink = dark ? "#e6e9ef" : "#1f2430";
    const accent = { fill: dark ? "#62a4ff" : "#1769e0", ink: dark ? "#1f2430" : "#fff" };
    const plain = {
      calls: { fill: dark ? "#474e5b" : "#d5dae3", ink },
      host: { fill: "#8a93a3", ink: "#fff" },
      work: { fill: "#8a93a3", ink: "#fff" },
      idle: { fill: "#b9c4d6", ink: "#1f2430" },
    };
    Object.assign(pen, {
      font: "12px system-ui, sans-serif",
      textBaseline: "middle",
      fillStyle: dark ? "#9aa3b2" : "#667085",
    });
    for (const [row, { name }] of model.rows.entries())
      pen.fillText(name, 0, (row + 0.45) * rowHeight, namesWidth - 8);
    pen.translate(namesWidth, 0);
    this.drawAxis(pen, model.rows.length * rowHeight);
    pen.rect(0, 0, this.width, canvas.clientHeight);
    pen.clip();
    for (const [row, { form, bars }] of model.rows.entries()) {
      const colourOf = ([, , , item]) => {
        if (item > 0 && item === this.selected) return accent;
        return form === "work" && item > 0 ? this.colourOf(item) : plain[form];
      };
      this.drawRow(pen, form === "calls" ? this.flattened(bars) : bars, row * rowHeight, colourOf);
    }
    pen.strokeStyle = ink;
    this.drawArrows(pen);
    const gap = model.gaps[this.gap];
    Object.assign(pen, { strokeStyle: accent.fill, lineWidth: 2 });
    if (gap)
      pen.strokeRect(
        this.x(gap[0]),
        1,
        this.x(gap[0] + gap[1]) - this.x(gap[0]),
        model.rows.length * rowHeight - 3,
      );
  }
}
