(() => {
  const table = document.getElementById("students"), body = table.tBodies[0], rows = [...body.rows];
  const search = document.getElementById("search"), state = document.getElementById("state");
  const everyone = document.getElementById("everyone"), firstRows = Number(table.dataset.firstRows);
  const words = new Map(rows.map((row) => [row, [...row.cells].map((cell) => cell.textContent.trim())]));

  function filter() {
    const wanted = search.value.trim().toLowerCase(), most = everyone.control.checked ? Infinity : firstRows;
    let matching = 0;
    for (const row of rows) {
      const cells = words.get(row);
      const matches = cells.join(" ").toLowerCase().includes(wanted) && (!state.value || row.dataset.state === state.value);
      row.hidden = !matches || ++matching > most;
    }
    everyone.hidden = matching <= firstRows;
    document.getElementById("shown").textContent = `${Math.min(matching, most)} of ${rows.length} shown`;
  }
  filter();
  everyone.addEventListener("change", filter);
  search.addEventListener("input", filter);
  state.addEventListener("change", filter);

  const collator = new Intl.Collator(undefined, { numeric: true }), headers = [...table.tHead.rows[0].cells];
  const score = (text) => (isNaN(parseFloat(text)) ? -Number.MAX_VALUE : parseFloat(text));
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const order = header.classList.contains("num") ? (a, b) => score(a) - score(b) : collator.compare;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.replaceChildren(...rows.sort((a, b) => sign * order(words.get(a)[column], words.get(b)[column])));
    filter();
  }));
})();
