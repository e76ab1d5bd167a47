// What is shown, and what each key does.

import { ask } from "./api.js";
import { $, debounced, html, say } from "./dom.js";
import { isOpen, listId, load, model, queue, rowsOf, save, search } from "./model.js";
import { showPicture } from "./picture.js";
import { prompt } from "./prompt.js";
import { download, startTools } from "./tools.js";
import { drawEntries, drawLists, revealCurrentList } from "./views.js";

const POLL_MILLISECONDS = 2000;
const UNDO_STEPS = 200;

// `shownId` is a list's, or null for the queue. This part of the view survives a reload.
const kept = JSON.parse(sessionStorage.getItem(location.hash)) ?? { shownId: null, undoable: [] };
const view = { rows: [], cursor: 0, query: "", shown: null, at: null };
const current = () => view.rows[view.cursor];

function draw() {
  view.cursor = Math.max(0, Math.min(view.cursor, view.rows.length - 1));
  view.at = current()?.list ?? view.shown;
  drawLists(view, (list) => inTurn(() => open(list)));
  drawEntries(view, (cursor) => inTurn(() => step(cursor - view.cursor)));
  sessionStorage.setItem(location.hash, JSON.stringify(kept));
}

// Puts the cursor on `phrase` of the list `id`, if that is among the rows.
function refresh(id, phrase) {
  view.shown = model.byId.get(kept.shownId) ?? null;
  view.rows = view.query ? search(view.query) : view.shown ? rowsOf(view.shown) : queue();
  const found = view.rows.findIndex((row) => row.list.id === id && row.entry.phrase === phrase);
  if (found >= 0) view.cursor = found;
  draw();
}

function open(list, phrase = list?.entries.find(isOpen)?.phrase) {
  kept.shownId = list?.id ?? null;
  view.query = $("search").value = "";
  view.cursor = 0;
  refresh(list?.id, phrase);
  revealCurrentList();
}

function step(rows) {
  view.cursor += rows;
  draw();
}

function stepValue(lists) {
  const index = view.shown ? model.lists.indexOf(view.shown) + lists : model.lists.indexOf(view.at);
  open(model.lists[Math.max(0, Math.min(index, model.lists.length - 1))]);
}

// After a value's last open entry comes the next value that has one.
function advance() {
  const isQueue = !view.shown && !view.query;
  if (view.query) view.cursor += 1;
  refresh();
  if (isQueue || view.query) return;
  const { entries } = view.shown;
  const next = entries.slice(view.cursor).find(isOpen) ?? entries.find(isOpen);
  const later = model.lists.slice(model.lists.indexOf(view.shown));
  if (next) refresh(view.shown.id, next.phrase);
  else open(later.find((list) => list.entries.some(isOpen)));
}

async function decide(action, list, phrases, summary, to) {
  const { part, slot, value } = list;
  say("Saving…");
  const edits = await save("decide", { action, part, slot, value, phrases, to });
  if (edits.length) kept.undoable = [...kept.undoable, { edits, summary }].slice(-UNDO_STEPS);
  const isRetired = edits.some(([[inPart]]) => inPart === "retired");
  say(`Saved: ${summary}.${isRetired ? " A rebuild has retired that value." : ""}`, "saved");
  changed();
}

async function judge(action, verb, to) {
  if (!current()) return;
  const { list, entry } = current();
  const summary = `${verb} “${entry.phrase}” ${to ? `to ${to}` : `for ${list.name}`}`;
  await decide(action, list, [entry.phrase], summary, to);
  if (isOpen(entry) || view.query) advance();
  else refresh(list.id, entry.phrase);
}

async function move() {
  if (!current()) return;
  const { list, entry } = current();
  const siblings = model.lists
    .filter((other) => other.slot === list.slot && other.part === "slots" && other !== list)
    .map((other) => other.value)
    .sort((a, b) => (b === entry.rival) - (a === entry.rival));
  const to = await prompt(`Move “${entry.phrase}” to`, siblings);
  if (to) await judge("move", "moved", to);
}

async function add() {
  const list = view.at;
  const phrase = list && (await prompt(`Add a phrase to ${list.name}`));
  if (!phrase) return;
  const before = current();
  await decide("accept", list, [phrase], `added “${phrase}” to ${list.name}`);
  refresh(before?.list.id, before?.entry.phrase);
}

// Only what is on the screen: from the queue or a search, it first shows the value.
async function judgeTheRest(action) {
  if (view.at && (view.query || !view.shown)) {
    open(view.at);
    say(`These are the value's entries. Press it again to ${action} the rest of them.`);
    return;
  }
  const phrases = view.at?.entries.filter(isOpen).map((entry) => entry.phrase) ?? [];
  if (!phrases.length) return;
  await decide(action, view.at, phrases, `${action}ed ${phrases.length} more for ${view.at.name}`);
  advance();
}

async function undo() {
  const last = kept.undoable.at(-1);
  if (!last) return say("Nothing to undo.");
  kept.undoable.pop();
  await save("undo", { edits: last.edits });
  say(`Saved: no longer ${last.summary}.`, "saved");
  changed();
  const [place, , entry] = last.edits[0];
  const id = listId(...place);
  if (view.shown && !view.query) kept.shownId = id;
  refresh(id, entry.phrase);
}

const BUTTONS = [
  ["a", "Accept", () => judge("accept", "accepted")],
  ["r", "Reject", () => judge("reject", "rejected")],
  ["m", "Move", move],
  ["n", "Add", add],
  ["A", "Accept the rest", () => judgeTheRest("accept")],
  ["R", "Reject the rest", () => judgeTheRest("reject")],
  ["u", "Undo", undo],
  ["p", "Picture", () => void (view.at && showPicture(view.at))],
];
const KEYS = new Map([
  ...BUTTONS.map(([key, , run]) => [key, run]),
  ...["j", "ArrowDown"].map((key) => [key, () => step(1)]),
  ...["k", "ArrowUp"].map((key) => [key, () => step(-1)]),
  ...["l", "ArrowRight"].map((key) => [key, () => stepValue(1)]),
  ...["h", "ArrowLeft"].map((key) => [key, () => stepValue(-1)]),
  ["q", () => open(null)],
  ["/", () => $("search").select()],
  ["t", () => $("sentence").select()],
  ["d", () => $("format").focus()],
]);
const TAKE_TEXT = new Set(["m", "n", "/", "t"]);

// One action at a time, so that keys typed ahead apply to the entries that follow.
let pending = Promise.resolve();
function inTurn(run) {
  pending = pending.then(run).catch((error) => say(error.message, "error"));
  return pending;
}

// Letters typed for a box that has not opened yet must not count as decisions.
let typedAhead = null;
function press(key) {
  if (TAKE_TEXT.has(key)) typedAhead = "";
  inTurn(() => {
    const running = KEYS.get(key)();
    if (TAKE_TEXT.has(key)) {
      const box = document.activeElement;
      if (typedAhead && box.matches("input")) {
        box.value = typedAhead;
        box.dispatchEvent(new Event("input"));
      }
      typedAhead = null;
    }
    return running;
  });
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if ($("picture").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input, select")) {
    if (key === "Escape" || (key === "Enter" && target.id === "search")) {
      event.preventDefault();
      target.blur();
    }
  } else if (typedAhead !== null) {
    event.preventDefault();
    if (key.length === 1) typedAhead += key;
  } else if (KEYS.has(key)) {
    event.preventDefault();
    press(key);
  }
});

function showSearch() {
  if (view.query === $("search").value.trim()) return;
  Object.assign(view, { query: $("search").value.trim(), cursor: 0 });
  refresh();
}
$("search").addEventListener("input", debounced(() => inTurn(showSearch), 60));
$("search").addEventListener("blur", () => inTurn(showSearch));
$("download").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(download);
});
$("actions").append(
  ...BUTTONS.map(([key, label]) =>
    html("button", { click: () => press(key) }, label, " ", html("kbd", {}, key)),
  ),
);
const changed = startTools(
  () => view.at?.slot,
  ({ slot, value, phrase }) =>
    inTurn(() => open(model.byId.get(listId("slots", slot, value)), phrase)),
);

async function follow() {
  if ((await ask("revision")).revision === model.revision) return;
  const before = current();
  await load();
  refresh(before?.list.id, before?.entry.phrase);
  say("The file has changed elsewhere, and the page shows it as it is now.");
  changed();
}

async function poll() {
  if (!document.hidden) await inTurn(follow);
  setTimeout(poll, POLL_MILLISECONDS);
}

inTurn(async () => {
  await load();
  $("file").textContent = model.about.file;
  document.title = `${model.about.file} · dstdict review`;
  $("format").append(...model.about.formats.map((name) => html("option", {}, name)));
  open(model.byId.get(kept.shownId));
  say("Each decision is saved to the file at once.");
  changed();
  setTimeout(poll, POLL_MILLISECONDS);
});
// A restarted server has a new token.
addEventListener("hashchange", () => location.reload());
