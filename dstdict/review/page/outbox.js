// Decisions that are not on disk yet. They are sent in order, and kept in the browser until then.

import { Refusal, Unreachable } from "./api.js";
import { $, fill, html } from "./dom.js";
import { announce, inTurn, listId, model, save } from "./model.js";
import { counted } from "./wording.js";

const PATIENCE_MILLISECONDS = 2000;
const SUMMARIES_SHOWN = 3;

// An item is `{ request, summary }`.
export const outbox = { items: [], trouble: null };
let storageKey, onAnswer;

function changed() {
  if (outbox.items.length) localStorage.setItem(storageKey, JSON.stringify(outbox.items));
  else localStorage.removeItem(storageKey);
  drawTrouble();
}

function drawTrouble() {
  const { items, trouble } = outbox;
  if (!trouble) return fill($("unsaved"));
  const summaries = items.slice(-SUMMARIES_SHOWN).map(({ summary }) => summary);
  if (items.length > SUMMARIES_SHOWN) summaries.unshift("…");
  const command = html(
    "code",
    {},
    `dstdict review ${model.about.argument} --port ${location.port}`,
  );
  const remedy = [" To start it again, run ", command, " and open its address here."];
  fill(
    $("unsaved"),
    items.length > 0 &&
      html(
        "p",
        {},
        html("b", {}, `${counted(items.length, "answer")} not saved: `),
        summaries.join("; "),
        ".",
      ),
    html(
      "p",
      {},
      trouble.message,
      trouble instanceof Unreachable && remedy,
      " This browser keeps your answers, and saves them as soon as it can.",
    ),
  );
}

// `trouble` is the error that stops saving, or null once the server answers again.
export function report(trouble) {
  if (trouble?.message === outbox.trouble?.message) return;
  outbox.trouble = trouble;
  drawTrouble();
  announce("outbox");
}

// Returns the action that awaits saving for this row, if there is one.
export function unsavedAction({ list, entry }) {
  const isFor = ({ request: { part, slot, value, phrases } }) =>
    value === list.value &&
    listId(part, slot, value) === list.id &&
    phrases.includes(entry?.phrase);
  return outbox.items.findLast(isFor)?.request.action;
}

export function withoutUnsaved(rows) {
  const values = new Set(outbox.items.map(({ request }) => request.value));
  return values.size
    ? rows.filter((row) => !values.has(row.list.value) || !unsavedAction(row))
    : rows;
}

async function sendFirst() {
  const item = outbox.items[0];
  let answer;
  try {
    answer = await save("decide", item.request);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    answer = error;
  }
  const wasLate = outbox.trouble !== null;
  outbox.items.shift();
  if (!outbox.items.length) outbox.trouble = null;
  changed();
  onAnswer(item, answer, wasLate);
}

// Resolves to whether everything is saved.
export function flush() {
  return inTurn(async () => {
    try {
      while (outbox.items.length) await sendFirst();
    } catch (error) {
      report(error);
    }
    return !outbox.items.length;
  });
}

export function post(item) {
  outbox.items.push(item);
  changed();
  flush();
  setTimeout(() => {
    if (outbox.items.includes(item) && !outbox.trouble)
      report(new Error("The server is not answering."));
  }, PATIENCE_MILLISECONDS);
}

export function withdrawLast() {
  const item = outbox.items.pop();
  changed();
  return item;
}

// A tab holds a lock on its own key for as long as it lives. So a lock that can be had marks the
// decisions of a tab that was closed or reloaded, and this tab takes those over.
export function startOutbox(answered) {
  const prefix = `unsaved ${model.about.id} `;
  [storageKey, onAnswer] = [prefix + crypto.randomUUID(), answered];
  navigator.locks.request(storageKey, () => new Promise(() => {}));
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(prefix))) {
    navigator.locks.request(key, () => {
      for (const item of JSON.parse(localStorage.getItem(key)) ?? []) post(item);
      localStorage.removeItem(key);
      announce("outbox");
    });
  }
}
