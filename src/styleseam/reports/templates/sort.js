const headings = [...document.querySelectorAll("thead th")];
const body = document.querySelector("tbody");
const names = new Intl.Collator(undefined, { numeric: true });

function compare(left, right, sign) {
  const [a, b] = [left.dataset.sort, right.dataset.sort];
  if (a === undefined) return sign * names.compare(left.textContent, right.textContent);
  // An empty cell goes last in either direction.
  return a === "" || b === "" ? (a === "") - (b === "") : sign * (a - b);
}

function sort(column, sign) {
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column], sign));
  body.replaceChildren();
  for (const row of rows) body.append(row);
}

headings.forEach((heading, column) =>
  heading.addEventListener("click", () => sort(column, heading.getAttribute("aria-sort") === "ascending" ? -1 : 1)),
);
sort(0, 1);
