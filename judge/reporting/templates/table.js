(() => {
  const table = document.getElementById("students"), body = table.tBodies[0], rows = [...body.rows];
  const search = document.getElementById("search"), state = document.getElementById("state");
  const words = new Map(rows.map((row) => [row, [...row.cells].map((cell) => cell.textContent.trim())]));

  function filter() {
    const wanted = search.value.trim().toLowerCase();
    for (const [row, cells] of words) {
      row.hidden = !(cells.join(" ").toLowerCase().includes(wanted) && (!state.value || cells[2] === state.value));
    }
    document.getElementById("shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  }
  search.addEventListener("input", filter);
  state.addEventListener("change", filter);

  const collator = new Intl.Collator(undefined, { numeric: true }), headers = [...table.tHead.rows[0].cells];
  const score = (text) => (text === "" ? -Number.MAX_VALUE : Number(text));
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const order = header.classList.contains("num") ? (a, b) => score(a) - score(b) : collator.compare;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.replaceChildren(...rows.sort((a, b) => sign * order(words.get(a)[column], words.get(b)[column])));
  }));
})();
