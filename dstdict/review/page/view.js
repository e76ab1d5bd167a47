// Where the reviewer is: in the queue, a search or one list, and on which row.

import { $ } from "./dom.js";
import { announce, isOpen, model, queue, rowsOf } from "./model.js";
import { unsavedAction, withoutUnsaved } from "./outbox.js";
import { search } from "./search.js";

// `shown` is a list, or null for the queue. `finished` is a slot whose last entry was just decided.
export const view = { rows: [], cursor: 0, query: "", shown: null, finished: null };
const skipped = new Set();

export const current = () => (view.finished === null ? view.rows[view.cursor] : undefined);
export const listInView = () => current()?.list ?? (view.query ? null : view.shown);
export const shownList = () => (view.query ? null : view.shown);
export const awaitsAnswer = (row) => isOpen(row.entry) && !unsavedAction(row);
export const openRows = (list) => rowsOf(list).filter(awaitsAnswer);
const rowId = ({ list, entry }) => `${list.id}${entry?.phrase ?? ""}`;
const hasOpenRows = (slot) => model.bySlot.get(slot)?.some((list) => openRows(list).length);

// The items after `item`, and then those before it.
function onwardFrom(item, items) {
  const at = items.indexOf(item);
  return [...items.slice(at + 1), ...items.slice(0, Math.max(at, 0))];
}

export const nextSlot = (slot) => onwardFrom(slot, [...model.bySlot.keys()]).find(hasOpenRows);

function goTo(cursor) {
  view.cursor = Math.max(0, Math.min(cursor, view.rows.length - 1));
  announce("view");
}

// Lists the rows anew. The cursor stays on `row` if that is still among them, or else where it was.
export function refresh(row = view.rows[view.cursor]) {
  view.shown = model.byId.get(view.shown?.id) ?? null;
  if (view.finished !== null && hasOpenRows(view.finished) !== false) view.finished = null;
  if (view.query) view.rows = search(view.query);
  else if (view.shown) view.rows = rowsOf(view.shown);
  else view.rows = withoutUnsaved(queue());
  const isSame = ({ list, entry }) =>
    entry?.phrase === row.entry?.phrase && list.id === row.list.id;
  const found = row ? view.rows.findIndex(isSame) : -1;
  goTo(found >= 0 ? found : view.cursor);
}

// Shows a list, or the queue if there is none.
export function open(list, phrase = list && openRows(list)[0]?.entry.phrase) {
  Object.assign(view, { shown: list ?? null, query: "", cursor: 0, finished: null });
  $("search").value = "";
  sessionStorage.setItem(`shown ${model.about.id}`, list?.id ?? "");
  refresh(list ? { list, entry: { phrase } } : null);
}

// A finished review opens on the empty queue, which says what to run next.
export function reopen() {
  open(queue().length ? model.byId.get(sessionStorage.getItem(`shown ${model.about.id}`)) : null);
}

export function openSlot(slot) {
  const lists = model.bySlot.get(slot);
  open(lists.find((list) => openRows(list).length) ?? lists[0]);
}

// Puts an entry before the reviewer again, and leaves the queue or a search only if it must.
export function returnTo(list, phrase) {
  view.finished = null;
  refresh(list && { list, entry: { phrase } });
  if (list && (current()?.list !== list || current().entry?.phrase !== phrase)) open(list, phrase);
}

export function find(query) {
  if (query === view.query) return;
  Object.assign(view, { query, cursor: 0, finished: null });
  refresh(null);
}

export function select(cursor) {
  view.finished = null;
  goTo(cursor);
}

export function stepValue(step) {
  const from = listInView()?.number ?? 0;
  open(model.lists[Math.max(0, Math.min(from + (shownList() ? step : 0), model.lists.length - 1))]);
}

// The list's other open entries come first, then the slot's, and last of all those that were skipped.
function nextInSlot() {
  const siblings = onwardFrom(view.shown, model.bySlot.get(view.shown.slot));
  const near = onwardFrom(current(), view.rows).filter(awaitsAnswer);
  const rows = [...near, ...siblings.flatMap(openRows)];
  return rows.find((row) => !skipped.has(rowId(row))) ?? rows[0];
}

// Goes on from a decision in `slot`. After its last entry, the page stops to say so.
export function advance(slot) {
  const next = shownList() && nextInSlot();
  if (next) return open(next.list, next.entry.phrase);
  if (!hasOpenRows(slot)) view.finished = slot;
  refresh();
}

// Returns whether there was another question to go to.
export function skip() {
  const row = current();
  skipped.add(rowId(row));
  const next = shownList() && nextInSlot();
  if (next) open(next.list, next.entry.phrase);
  else if (!shownList()) select((view.cursor + 1) % view.rows.length);
  return rowId(current()) !== rowId(row);
}

export function goOn() {
  const slot = shownList() && nextSlot(view.finished);
  if (slot) openSlot(slot);
  else open(null);
}
