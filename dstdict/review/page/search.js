// Forgiving search. It only finds things: whether two phrases are the same is the server's to say.

import { model } from "./model.js";
import { nameOf } from "./wording.js";

const NOT_FOUND = Infinity;
const foldedEntries = new WeakMap();

function folded(text) {
  const plain = text.normalize("NFKD").toUpperCase().toLowerCase();
  return plain.replace(/[\p{M}\p{P}\s]/gu, "") || plain;
}

// Returns a function that says how far a text is from the query. Nearer is better.
export function distanceFrom(query) {
  const wanted = folded(query);
  return (text, plain = folded(text)) => {
    if (plain === wanted) return text === query ? 0 : 1;
    if (plain.startsWith(wanted)) return 2;
    return plain.includes(wanted) ? 3 : NOT_FOUND;
  };
}

export function nearestFirst(items, distanceOf) {
  return items
    .map((item) => ({ item, distance: distanceOf(item) }))
    .filter(({ distance }) => distance < NOT_FOUND)
    .sort((a, b) => a.distance - b.distance)
    .map(({ item }) => item);
}

// A row with no entry stands for the value itself. Among equals, a rejected phrase comes last.
export function search(query) {
  const distance = distanceFrom(query);
  const rows = model.lists.flatMap((list) =>
    [null, ...list.entries].map((entry) => ({ list, entry })),
  );
  return nearestFirst(rows, ({ list, entry }) => {
    if (!entry) {
      const names = [list.part === "slots" ? list.value : nameOf(list), list.said].filter(Boolean);
      return Math.min(...names.map((name) => distance(name) + 0.1), distance(list.slot) + 1.5);
    }
    if (!foldedEntries.has(entry)) foldedEntries.set(entry, folded(entry.phrase));
    return distance(entry.phrase, foldedEntries.get(entry)) + 0.2 * (entry.status === "rejected");
  });
}
