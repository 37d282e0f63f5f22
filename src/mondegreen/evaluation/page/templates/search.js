const searchField = document.getElementById("search");
const rows = [...document.querySelectorAll("#errors tbody tr")].map((row) => ({
  row,
  text: row.textContent.toLowerCase(),
  filters: row.dataset.filters.split(" "),
}));

function applySearch(query) {
  searchField.value = query;
  const terms = query.toLowerCase().split(/\s+/);
  for (const { row, text, filters } of rows) row.hidden = !terms.every((term) => filters.includes(term) || text.includes(term));
  document.getElementById("shown").value = rows.filter(({ row }) => !row.hidden).length.toLocaleString("en");
}

// Each history entry holds its query, so that Back, Forward and a reload restore the field and the rows together.
function setSearch(query) {
  applySearch(query);
  history.replaceState({ query }, "");
}

searchField.addEventListener("input", () => setSearch(searchField.value));
for (const link of document.querySelectorAll("a[data-search]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    history.pushState(null, "", link.hash);
    setSearch(link.dataset.search);
    document.getElementById("errors").scrollIntoView();
  });
}
for (const type of ["pageshow", "popstate"]) addEventListener(type, () => applySearch(history.state?.query ?? ""));
