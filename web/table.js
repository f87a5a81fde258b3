// Reviewing a file. The server reads it, so it may be saved in any way that `seemly classify` accepts.
import { byId, call, element, highlighted, isAboutAim, mistakeButton, reporting, server } from "./common.js";

const BINS = 50;
const ROWS_AT_ONCE = 100;
const FORMATS = { csv: "csv", tsv: "tsv", tab: "tsv", txt: "lines", log: "lines", jsonl: "jsonl", ndjson: "jsonl", json: "json" };

let file = null;
let rows = [];
let order = { by: "score", descending: true };
let shown = ROWS_AT_ONCE;

const scoreName = () => byId("score").value;
const threshold = () => Number(byId("threshold").value);
const scoreOf = (row) => row.scores?.[scoreName()] ?? -1;
const isFlagged = (row) => Boolean(row.blocked) || scoreOf(row) >= threshold();

export function offerScores(chosen) {
  const names = server.model.scores.filter(({ name, yes_no }) => yes_no && (name === chosen || !isAboutAim(name))).map(({ name }) => name);
  byId("score").replaceChildren(...names.map((name) => new Option(name.replaceAll("_", " "), name, false, name === chosen)));
  resetThreshold();
}

function resetThreshold() {
  byId("threshold").value = server.model.scores.find(({ name }) => name === scoreName())?.threshold ?? 0.5;
}

function upload(parameters) {
  const ending = file.name.toLowerCase().replace(/\.(gz|zst)$/, "").split(".").pop();
  const query = new URLSearchParams({ format: FORMATS[ending] ?? "csv", column: byId("column").value, ...parameters });
  return call(`v1/classify-file?${query}`, file);
}

async function open(chosen) {
  file = chosen;
  if (!file) return;
  byId("review").hidden = true;
  const lines = (await (await upload({})).text()).split("\n").filter(Boolean);
  if (file !== chosen) return;
  rows = lines.map((line) => JSON.parse(line)).map((record, place) => ({ ...(record.seemly ?? record), place }));
  byId("review").hidden = false;
  sort();
}

function sort() {
  const key = order.by === "score" ? scoreOf : (row) => row.place;
  const sign = order.descending ? -1 : 1;
  rows = rows.map((row) => [sign * key(row), row]).sort((a, b) => a[0] - b[0]).map(([, row]) => row);
  for (const header of document.querySelectorAll("th[data-sort]")) {
    header.ariaSort = header.dataset.sort !== order.by ? "none" : order.descending ? "descending" : "ascending";
  }
  shown = ROWS_AT_ONCE;
  draw();
}

function drawRow(row) {
  const flagged = isFlagged(row);
  const text = element("td", "quoted", highlighted(row.text ?? "", flagged ? row.spans ?? [] : []));
  text.dir = "auto";
  const label = element("span", flagged ? "verdict flagged" : "verdict", flagged ? "Flagged" : row.unfamiliar ? "Unfamiliar" : "Fine");
  const verdict = row.scores ? element("div", "row", label, mistakeButton(row, [scoreName()], flagged)) : "No text";
  return element("tr", "", element("td", "", row.place + 1), element("td", "", row.scores ? scoreOf(row).toFixed(2) : ""), text,
    element("td", "", verdict));
}

function draw() {
  const [name, limit] = [scoreName(), threshold()];
  const counts = new Array(BINS).fill(0);
  let flagged = 0;
  for (const { scores, blocked } of rows.filter((row) => row.scores)) {
    counts[Math.min(Math.floor(scores[name] * BINS), BINS - 1)] += 1;
    flagged += blocked || scores[name] >= limit ? 1 : 0;
  }
  const tallest = Math.max(...counts, 1);
  byId("histogram").replaceChildren(...counts.map((count, bin) => {
    const bar = element("div", (bin + 0.5) / BINS >= limit ? "flagged" : "");
    bar.style.height = `${100 * Math.sqrt(count / tallest)}%`;
    return bar;
  }));
  byId("summary").textContent = `${flagged.toLocaleString()} of ${rows.length.toLocaleString()} rows flagged at ${limit.toFixed(2)}`;
  byId("policy-line").textContent = `${name} = ${limit.toFixed(2)}`;
  byId("rows").replaceChildren(...rows.slice(0, shown).map(drawRow));
  byId("more").hidden = shown >= rows.length;
}

async function download() {
  const link = element("a", "");
  link.href = URL.createObjectURL(await (await upload({ to: "csv", score: scoreName(), threshold: threshold() })).blob());
  link.download = `${file.name.replace(/\..*$/, "")}-seemly.csv`;
  link.click();
  URL.revokeObjectURL(link.href);
}

byId("file").addEventListener("change", reporting(() => open(byId("file").files[0])));
byId("column").addEventListener("change", reporting(() => open(file)));
byId("threshold").addEventListener("input", draw);
byId("download").addEventListener("click", reporting(download));
byId("score").addEventListener("change", () => {
  resetThreshold();
  sort();
});
byId("more").addEventListener("click", () => {
  shown += ROWS_AT_ONCE;
  draw();
});
for (const header of document.querySelectorAll("th[data-sort]")) {
  header.addEventListener("click", () => {
    const by = header.dataset.sort;
    order = { by, descending: by === order.by ? !order.descending : by === "score" };
    sort();
  });
}

// A file may be dropped anywhere; text that is dragged into a field is left to the browser.
const hasFile = (event) => event.dataTransfer.types.includes("Files");
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    byId("drop").classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    byId("file").files = event.dataTransfer.files;
    byId("file").dispatchEvent(new Event("change"));
  });
}
