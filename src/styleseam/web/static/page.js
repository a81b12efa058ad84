// The list of documents, the queue that analyses them one at a time, and the report on show.

import { post, submission } from "./client.js";
import { fromDrop, fromFiles, save, sift } from "./files.js";

const $ = (id) => document.getElementById(id);
const headlines = JSON.parse(document.body.dataset.headlines);

let entries = []; // { name, file or text, button, and once analysed: options, row, html }
let shown = null;
let run = null; // Aborts the queue, while it is at work.
let pasted = 0;

function complain(message) {
  $("problem").textContent = message;
  $("problem").hidden = !message;
  if (message) $("problem").scrollIntoView({ block: "nearest" });
}

function label(entry, text, outcome) {
  Object.assign(entry.button.lastChild, { textContent: text, className: outcome ? `outcome ${outcome}` : "" });
}

function show(entry) {
  shown?.button.removeAttribute("aria-current");
  shown = entry;
  entry?.button.setAttribute("aria-current", "true");
  const report = entry?.html && new DOMParser().parseFromString(entry.html, "text/html").querySelector(".report");
  $("report").replaceChildren(report || "");
  $("toolbar").hidden = !report;
  $("welcome").hidden = Boolean(report);
}

function reveal() {
  $("main").focus({ preventScroll: true });
  $("main").scrollIntoView();
}

function add(documents) {
  if (!documents.length) return;
  for (const entry of documents) {
    const item = $("entry").content.cloneNode(true);
    entry.button = item.querySelector("button");
    entry.button.firstChild.textContent = entry.name;
    entry.button.addEventListener("click", () => {
      show(entry);
      reveal();
    });
    reset(entry);
    entries.push(entry);
    $("list").append(item);
  }
  show(null);
  $("results").hidden = false;
  work(documents.length === 1);
  $("status").scrollIntoView({ block: "nearest" });
}

function addFiles(found) {
  const { documents, passedOver } = sift(found);
  const names = passedOver.slice(0, 5).map((item) => item.file.name).join(", ") + (passedOver.length > 5 ? ", …" : "");
  if (passedOver.length) complain(`Passed over ${passedOver.length}, not in a format that is read: ${names}`);
  else complain(documents.length ? "" : "No documents were found there.");
  add(documents);
}

function reset(entry) {
  entry.row = entry.html = undefined;
  entry.button.disabled = true;
  label(entry, "Waiting");
}

async function analyse(entry, signal) {
  label(entry, "Analysing…", "working");
  entry.options = new FormData($("options"));
  let result;
  try {
    result = await (await post("page/report", submission(entry, entry.options), signal)).json();
  } catch (error) {
    if (error.code === "unauthorized") throw error;
    result = { row: { source: entry.name, href: null, verdict: "error", note: error.message.replace(`${entry.name}: `, "") } };
  }
  signal.throwIfAborted();
  const { verdict, note } = Object.assign(entry, result).row;
  label(entry, [headlines[verdict] ?? "Not read", note].filter(Boolean).join(" · "), verdict);
  entry.button.disabled = !entry.html;
  if (entry.html && (!shown || shown === entry)) show(entry);
}

/** Analyse whatever is waiting, then sum up. */
async function work(thenReveal = false) {
  if (run || !entries.length) return;
  const { signal } = (run = new AbortController());
  const waiting = () => entries.find((entry) => !entry.row);
  $("archive").hidden = true;
  $("progress").hidden = false;
  try {
    for (let entry; (entry = waiting()); ) {
      const done = entries.filter(({ row }) => row).length;
      $("status").textContent = `Analysing ${done + 1} of ${entries.length}`;
      if (done) $("progress").value = done / entries.length;
      else $("progress").removeAttribute("value");
      await analyse(entry, signal);
      if (waiting()) continue;
      const summary = await post("page/summary", { reports: entries.map(({ row }) => ({ row })) }, signal);
      const lines = await summary.json();
      $("status").textContent = entries.length > 1 ? lines.join(" ") : "Done.";
    }
    $("archive").hidden = entries.filter(({ html }) => html).length < 2;
    if (thenReveal && shown) reveal();
  } catch (error) {
    if (signal.aborted) return;
    entries.filter(({ row }) => !row).forEach(reset);
    $("status").textContent = "Stopped.";
    complain(error.message);
    if (error.code === "unauthorized") $("token").focus();
  }
  $("progress").hidden = true;
  run = null;
}

function stop() {
  run?.abort();
  run = null;
  complain("");
}

function onDownload(button, fetchFile) {
  button.addEventListener("click", async () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    await fetchFile().catch((error) => complain(error.message));
    button.ariaBusy = null;
  });
}

for (const button of document.querySelectorAll("[data-format]")) {
  const { format } = button.dataset;
  onDownload(button, async () => {
    const name = `${shown.name.replace(/.*\/|\.[^./]*$/g, "")}.styleseam.${format}`;
    if (format === "html") return save(new Blob([shown.html], { type: "text/html" }), name);
    save(await (await post("v1/detect", submission(shown, shown.options, format))).blob(), name);
  });
}
onDownload($("archive"), async () => {
  const response = await post("page/archive", { reports: entries.map(({ row, html }) => ({ row, html })) });
  save(await response.blob(), "style-reports.zip");
});
$("print").addEventListener("click", () => print());

for (const kind of ["files", "folder"]) {
  $(`choose-${kind}`).addEventListener("click", () => $(kind).click());
  $(kind).addEventListener("change", () => {
    addFiles(fromFiles($(kind).files));
    $(kind).value = "";
  });
}

// The whole window takes a drop, since a miss would make the browser leave the page for the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("drop").classList.toggle("over", type === "dragover");
    if (type === "drop") fromDrop(event.dataTransfer).then(addFiles, () => complain("That folder cannot be read."));
  });
}

$("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  complain("");
  add([{ name: `Pasted text ${++pasted}`, text: $("pasted").value }]);
  $("paste").reset();
});

// Every document in the list is always analysed with the options on show.
$("options").addEventListener("submit", (event) => event.preventDefault());
$("options").addEventListener("change", () => {
  stop();
  entries.forEach(reset);
  show(shown);
  work();
});

$("token")?.addEventListener("change", () => {
  if (entries.every(({ row }) => row)) return;
  stop();
  work();
});

$("clear").addEventListener("click", () => {
  stop();
  entries = [];
  show(null);
  $("list").replaceChildren();
  $("results").hidden = true;
  $("choose-files").focus();
});
