// Tables that sort and filter. A cell is its text, and a number to sort by if it has one.

const rowsAtOnce = 200;

function alignment(column) {
  return column.numeric ? { class: "numeric" } : {};
}

function tableElement(table, rows, header, onRow = () => {}) {
  const cells = (row) =>
    table.columns.map((column) => element("td", alignment(column), pool[column.cells[row]][0]));
  const lines = rows.map((row) => element("tr", { onclick: () => onRow(row) }, cells(row)));
  const head = element("thead", {}, element("tr", {}, table.columns.map(header)));
  return element("table", {}, head, element("tbody", {}, lines));
}

function plainTable(table) {
  const header = (column) => element("th", alignment(column), column.title);
  return tableElement(table, [...Array(table.rows).keys()], header);
}

// Rows with no figure come last, in either direction.
function sortRows(rows, column, direction) {
  const collator = new Intl.Collator("en", { numeric: true });
  rows.sort((first, second) => {
    const [a, b] = [pool[column.cells[first]], pool[column.cells[second]]];
    if (a.length !== b.length) return b.length - a.length;
    return direction * (a.length > 1 ? a[1] - b[1] : collator.compare(a[0], b[0]));
  });
}

class Tables {
  constructor(tables, onRow) {
    this.tables = tables.filter((table) => table.rows > 0);
    this.onRow = onRow;
    this.tabs = element("nav", { "aria-label": "Tables" });
    this.filter = element("input", {
      type: "search",
      placeholder: "Filter",
      "aria-label": "Filter the rows",
      oninput: () => this.draw(),
    });
    this.body = element("div", { class: "scroller" });
    if (this.tables.length === 0) return;
    fill("tables", element("div", { class: "bar" }, this.tabs, this.filter), this.body);
    this.show(this.tables[0]);
  }

  show(table) {
    Object.assign(this, { table, sorted: null, most: rowsAtOnce });
    const tab = (each) =>
      element(
        "button",
        { "aria-pressed": each === table, onclick: () => this.show(each) },
        each.title,
      );
    this.tabs.replaceChildren(...this.tables.map(tab));
    this.draw();
  }

  header(column) {
    const onclick = () => {
      this.direction = this.sorted === column ? -this.direction : column.numeric ? -1 : 1;
      this.sorted = column;
      this.draw();
    };
    const order = this.direction > 0 ? "ascending" : "descending";
    const attributes = {
      ...alignment(column),
      "aria-sort": this.sorted === column ? order : "none",
    };
    return element("th", attributes, element("button", { onclick }, column.title));
  }

  draw() {
    const { table } = this;
    const wanted = this.filter.value.toLowerCase();
    const texts = table.columns.filter((column) => !column.numeric);
    const rows = [...Array(table.rows).keys()].filter((row) =>
      texts.some((column) => pool[column.cells[row]][0].toLowerCase().includes(wanted)),
    );
    if (this.sorted) sortRows(rows, this.sorted, this.direction);
    const header = (column) => this.header(column);
    const onRow = (row) => this.onRow(table, row);
    this.body.replaceChildren(tableElement(table, rows.slice(0, this.most), header, onRow));
    if (rows.length <= this.most) return;
    const onclick = () => {
      this.most *= 5;
      this.draw();
    };
    this.body.append(element("button", { onclick }, `Show more of the ${rows.length} rows`));
  }
}
