// The page's copy of the dictionary. It changes only when the server says that the file has.

import { ask } from "./api.js";

export const model = { revision: null, lists: [], byId: new Map(), bySlot: new Map(), about: {} };

// "file" follows a change of the dictionary, "outbox" one of what is unsaved, and "view" a step.
export const changes = new EventTarget();
export const announce = (name) => changes.dispatchEvent(new Event(name));

const queued = { rows: [], entries: new WeakMap() };
const counts = new WeakMap();

export const listId = (part, slot, value) => JSON.stringify([part, slot, value]);
export const listAt = (part, slot, value) => model.byId.get(listId(part, slot, value));
export const own = (object, key) =>
  object && Object.hasOwn(object, key) ? object[key] : undefined;

export const isOpen = (entry) =>
  !entry.reviewed && entry.status !== "rejected" && !entry.sources.includes("user");

function addRemarks(remarks) {
  for (const [part, slot, value, phrase, why] of remarks) {
    listAt(part, slot, value)?.remarks.set(phrase, why);
  }
}

export async function load() {
  const { dictionary, revision, remarks, ...about } = await ask("dictionary");
  const lists = [];
  for (const slot of Object.keys(dictionary.slots)) {
    const described = own(dictionary.ontology.slots, slot) ?? {};
    for (const part of ["slots", "slot_phrases"]) {
      for (const [value, entries] of Object.entries(own(dictionary[part], slot) ?? {})) {
        const said = part === "slots" && own(described.values, value)?.say;
        const [id, number, remarks] = [listId(part, slot, value), lists.length, new Map()];
        lists.push({ id, number, part, slot, value, said, described, entries, remarks });
      }
    }
  }
  queued.rows = [];
  Object.assign(model, { revision, lists, about, settings: dictionary.built_with.settings });
  model.byId = new Map(lists.map((list) => [list.id, list]));
  model.bySlot = Map.groupBy(lists, (list) => list.slot);
  addRemarks(remarks);
}

// Resolves once the change is on disk, to the server's account of it.
export async function save(name, body) {
  const saved = await ask(name, body);
  if (saved.previous !== model.revision) {
    await load();
  } else {
    for (const [part, slot, value, entries] of saved.lists) {
      Object.assign(listAt(part, slot, value) ?? {}, { entries, remarks: new Map() });
    }
    addRemarks(saved.remarks);
    model.revision = saved.revision;
  }
  return saved;
}

// Whatever loads or saves waits for its turn, so that answers reach the model in order.
let pending = Promise.resolve();
export function inTurn(run) {
  const result = pending.then(run);
  pending = result.catch(() => {});
  return result;
}

export function progress(lists) {
  const total = { open: 0, done: 0 };
  for (const { entries } of lists) {
    if (!counts.has(entries)) {
      const done = entries.filter((entry) => entry.reviewed).length;
      counts.set(entries, { open: entries.filter(isOpen).length, done });
    }
    total.open += counts.get(entries).open;
    total.done += counts.get(entries).done;
  }
  return total;
}

export const rowsOf = (list) => list.entries.map((entry) => ({ list, entry }));

// How far an entry lies from the cut-off, on the side that its status is on. One that scores above
// it and was held back all the same is the most doubtful.
function certainty({ probability, score, distance, status }) {
  const { threshold = 0.05, radius } = model.settings;
  if (radius !== undefined) return Math.abs((distance ?? 0) - radius);
  // An answer gains most where the build's status is likeliest to be the wrong one.
  if (probability !== undefined) return 4 * ((status === "accepted" ? probability : 1 - probability) - 0.5);
  if (score === undefined) return status === "accepted" ? Number.MAX_VALUE : 0;
  const above = Math.log((score + 0.001) / (threshold + 0.001));
  return status === "accepted" ? Math.abs(above) : -above;
}

// The most heard come first, and then the most doubtful. Sorting every entry anew would be much of
// a decision's time, so only changed lists are.
export function queue() {
  const changed = new Set(model.lists.filter((list) => queued.entries.get(list) !== list.entries));
  if (!changed.size) return queued.rows;
  const kept = queued.rows.filter(({ list }) => !changed.has(list));
  const fresh = [...changed]
    .flatMap(rowsOf)
    .filter(({ entry }) => isOpen(entry))
    .map(({ list, entry }) => ({ list, entry, heard: entry.count ?? 0, sure: certainty(entry) }));
  for (const list of changed) queued.entries.set(list, list.entries);
  const inOrder = (a, b) => b.heard - a.heard || a.sure - b.sure || a.list.number - b.list.number;
  queued.rows = kept.concat(fresh).sort(inOrder);
  return queued.rows;
}
