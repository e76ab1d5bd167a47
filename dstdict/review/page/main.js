// Starting the page, drawing it when anything changes, and following the file.

import { ask, shareToken } from "./api.js";
import { drawCard } from "./card.js";
import { drawButtons, startCommands } from "./commands.js";
import { answered } from "./decisions.js";
import { $, debounced, fill, onChoice, say } from "./dom.js";
import { drawEntries, pageStart, revealCurrentRow } from "./entries.js";
import { drawLists, revealCurrentList } from "./lists.js";
import { announce, changes, inTurn, load, model } from "./model.js";
import { flush, outbox, report, startOutbox } from "./outbox.js";
import { followSentence } from "./sentence.js";
import { checkFindings, offerDownloads } from "./tools.js";
import { current, find, open, refresh, reopen, select, view } from "./view.js";

const POLL_MILLISECONDS = 2000;
let revealed = {};

function draw() {
  drawCard();
  drawButtons();
  drawEntries();
  drawLists();
  followSentence();
  // Scrolling follows the cursor, and otherwise stays where the reviewer left it.
  const now = { list: view.shown?.id, row: `${view.shown?.id} ${view.query} ${view.cursor}` };
  if (now.list !== revealed.list) revealCurrentList();
  if (now.row !== revealed.row) revealCurrentRow();
  revealed = now;
}

async function follow() {
  const { revision } = await ask("revision");
  const isChanged = revision !== model.revision;
  if (isChanged) await load();
  if (isChanged || outbox.trouble) announce("file");
  if (!outbox.items.length) report(null);
  if (isChanged)
    say("The file has changed elsewhere, and the page shows it as it is now.", "notice");
}

async function catchUp() {
  if ((await flush()) && !document.hidden) await inTurn(follow).catch(report);
}

async function poll() {
  await catchUp();
  setTimeout(poll, POLL_MILLISECONDS);
}

function introduce() {
  $("file").textContent = model.about.file;
  document.title = `${model.about.file} · dstdict review`;
  fill($("help-intro"), $("intro").querySelector("p").textContent);
  $("intro").hidden = localStorage.getItem("introduced") !== null;
  $("understood").addEventListener("click", () => {
    localStorage.setItem("introduced", "yes");
    $("intro").hidden = true;
    $("card").focus();
  });
}

function listen() {
  changes.addEventListener("view", draw);
  changes.addEventListener("outbox", () => {
    if (outbox.trouble && outbox.items.length) say("");
    refresh();
  });
  changes.addEventListener("file", () => {
    refresh();
    checkFindings();
  });
  const showSearch = () => find($("search").value.trim());
  $("search").addEventListener("input", debounced(showSearch, 60));
  $("search").addEventListener("blur", showSearch);
  onChoice($("entries"), (n) => {
    select(pageStart() + n);
    if (!current().entry) open(current().list);
    $("card").scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("visibilitychange", catchUp);
}

async function start() {
  await load();
  startOutbox(answered);
  shareToken(model.about.id);
  introduce();
  listen();
  startCommands();
  offerDownloads();
  reopen();
  checkFindings();
  say("Each answer is saved to the file at once.");
  setTimeout(poll, POLL_MILLISECONDS);
}

// An address with another token may be another dictionary's.
addEventListener("hashchange", () => location.reload());

start().catch((error) => {
  fill($("question"), "The dictionary could not be opened.");
  say(`${error.message} Then reload this page.`, "error");
  document.body.className = "failed";
});
