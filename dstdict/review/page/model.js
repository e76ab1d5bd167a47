// The page's copy of the dictionary. It changes only when the server says that the file has.

import { ask } from "./api.js";

export const model = { revision: null, lists: [], byId: new Map(), about: {}, settings: {} };

const queued = { rows: [], entries: new WeakMap() };

export const listId = (part, slot, value) => JSON.stringify([part, slot, value]);

export const isOpen = (entry) =>
  !entry.reviewed && entry.status !== "rejected" && !entry.sources.includes("user");

export async function load() {
  const { dictionary, revision, ...about } = await ask("dictionary");
  const lists = [];
  for (const slot of Object.keys(dictionary.slots)) {
    for (const part of ["slots", "slot_phrases"]) {
      const values = Object.hasOwn(dictionary[part], slot) ? dictionary[part][slot] : {};
      for (const [value, entries] of Object.entries(values)) {
        const name = part === "slots" ? value : (about.listNames[value] ?? value);
        const id = listId(part, slot, value);
        lists.push({ id, number: lists.length, part, slot, value, name, entries });
      }
    }
  }
  queued.rows = [];
  const byId = new Map(lists.map((list) => [list.id, list]));
  Object.assign(model, { revision, lists, byId, about, settings: dictionary.built_with.settings });
}

// Resolves once the change is on disk. Returns its edits, with which it can be undone.
export async function save(name, body) {
  const saved = await ask(name, body);
  if (saved.previous !== model.revision) {
    await load();
  } else {
    for (const [part, slot, value, entries] of saved.lists) {
      Object.assign(model.byId.get(listId(part, slot, value)) ?? {}, { entries });
    }
    model.revision = saved.revision;
  }
  return saved.edits;
}

export function progress(lists) {
  let open = 0;
  let done = 0;
  for (const list of lists) {
    for (const entry of list.entries) {
      open += isOpen(entry);
      done += entry.reviewed;
    }
  }
  return { open, done };
}

export const rowsOf = (list) => list.entries.map((entry) => ({ list, entry }));

// How far an entry lies from the cut-off, on the side that its status is on. One that scores above
// it and was held back all the same is the most doubtful.
function certainty({ score, distance, status }) {
  const { threshold = 0.05, radius } = model.settings;
  if (radius !== undefined) return Math.abs((distance ?? 0) - radius);
  if (score === undefined) return status === "accepted" ? Infinity : 0;
  const above = Math.log((score + 0.001) / (threshold + 0.001));
  return status === "accepted" ? Math.abs(above) : -above;
}

// Sorting every entry anew would be much of a decision's time, so only changed lists are.
export function queue() {
  const changed = new Set(model.lists.filter((list) => queued.entries.get(list) !== list.entries));
  const kept = queued.rows.filter(({ list }) => !changed.has(list));
  const fresh = [...changed].flatMap(rowsOf).filter((row) => isOpen(row.entry));
  for (const row of fresh) row.certainty = certainty(row.entry);
  for (const list of changed) queued.entries.set(list, list.entries);
  const inOrder = (a, b) => a.certainty - b.certainty || a.list.number - b.list.number;
  queued.rows = kept.concat(fresh).sort(inOrder);
  return queued.rows;
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
export const holds = (text, query) => folded(text).includes(folded(query.trim()));

export function search(query) {
  return model.lists.flatMap((list) =>
    rowsOf(list).filter(({ entry }) => holds(`${list.slot}\n${list.name}\n${entry.phrase}`, query)),
  );
}
