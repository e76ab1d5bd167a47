// Making decisions, hearing what became of them, and taking them back.

import { Refusal } from "./api.js";
import { say } from "./dom.js";
import { announce, inTurn, isOpen, listAt, model, save } from "./model.js";
import { flush, outbox, post, withdrawLast } from "./outbox.js";
import { askForText, choose } from "./prompt.js";
import {
  advance,
  current,
  listInView,
  open,
  openRows,
  refresh,
  returnTo,
  shownList,
} from "./view.js";
import { counted, listed, nameOf, quoted } from "./wording.js";

const UNDO_STEPS = 200;

// The steps survive a reload.
const steps = () => JSON.parse(sessionStorage.getItem(`undo ${model.about.id}`)) ?? [];
const keep = (kept) =>
  sessionStorage.setItem(`undo ${model.about.id}`, JSON.stringify(kept.slice(-UNDO_STEPS)));

const listOf = ({ part, slot, value }) => listAt(part, slot, value);
const nameAt = ([part, slot, value]) => nameOf(listAt(part, slot, value) ?? { part, slot, value });

function summaryOf({ action, part, slot, value, to, seen }, phrases) {
  const what = phrases.length === 1 ? quoted(phrases[0]) : counted(phrases.length, "phrase");
  const name = nameAt([part, slot, value]);
  if (action === "move") return `moved ${what} to ${nameAt(["slots", slot, to])}`;
  return seen ? `${action}ed ${what} for ${name}` : `added ${what} to ${name}`;
}

// `seen` is the decision that the page showed. A phrase that is being added has none.
function send(request) {
  post({ request, summary: summaryOf(request, request.phrases) });
  if (outbox.trouble) say("");
  else say("Saving…");
}

function decide(action, { part, slot, value }, phrases, more) {
  send({ action, part, slot, value, phrases, takes_from: [], ...more });
}

// What this tab has sent counts as seen, though the page may not show it yet.
function seenOn({ list, entry }) {
  const isOwn = ({ request }) =>
    listOf(request)?.id === list.id && request.phrases.includes(entry.phrase);
  const action = outbox.items.findLast(isOwn)?.request.action;
  if (action) return action === "accept" ? "accepted" : "rejected";
  return entry.reviewed && entry.status !== "suggested" ? entry.status : "undecided";
}

export function judge(action, row = current(), to = undefined) {
  decide(action, row.list, [row.entry.phrase], { seen: seenOn(row), to });
  if (isOpen(row.entry)) advance(row.list.slot);
  else refresh();
}

export const siblingsOf = (list) =>
  model.bySlot.get(list.slot).filter((other) => other.part === "slots" && other !== list);

export async function move() {
  const row = current();
  const { phrase, rival } = row.entry;
  const siblings = siblingsOf(row.list).sort((a, b) => (b.value === rival) - (a.value === rival));
  const sibling = await choose({
    title: `Which value does ${quoted(phrase)} mean?`,
    note: `It will be accepted for the one you choose, and rejected for ${nameOf(row.list)}.`,
    choices: siblings.map((list) => [nameOf(list), list]),
    filter: "Choose below, or type part of its name",
  });
  if (sibling) judge("move", row, sibling.value);
}

export async function add() {
  const list = listInView();
  const phrase = await askForText({
    title: `Add a phrase for ${nameOf(list)}`,
    note: "It is accepted at once.",
    label: "How else might a user say it?",
  });
  if (phrase) decide("accept", list, [phrase]);
}

// From the queue or a search it first shows the value, so that nothing unseen is decided.
export function judgeTheRest(action) {
  const list = listInView();
  if (!shownList()) {
    open(list);
    return say(`These are the value's phrases. Press it again to ${action} the unanswered ones.`);
  }
  const phrases = openRows(list).map(({ entry }) => entry.phrase);
  decide(action, list, phrases, { seen: "undecided" });
  advance(list.slot);
}

async function settle(request, { phrase, holders, is_name: isName }) {
  const { part, slot, value, to, seen } = request;
  const wanted = nameAt(to ? ["slots", slot, to] : [part, slot, value]);
  const holder = listed(holders.map(nameAt));
  if (seen) returnTo(listOf(request), phrase);
  const keeper = await choose({
    title: isName
      ? `${quoted(phrase)} has to stay with ${holder}`
      : `Which value keeps ${quoted(phrase)}?`,
    note: isName
      ? `It is that value's own name, so it cannot also mean ${wanted}.`
      : `It already means ${holder}, and a phrase can mean only one value of ${slot}.`,
    choices: [
      [`Keep it for ${holder}`, "holder"],
      ...(isName ? [] : [[`Give it to ${wanted}`, "wanted"]]),
    ],
  });
  const one = { ...request, phrases: [phrase] };
  if (keeper === "wanted") send({ ...one, takes_from: holders });
  else if (keeper && seen) send({ ...one, action: "reject", to: undefined });
  else return say(`Nothing was changed for ${quoted(phrase)}.`);
  if (seen && current()?.entry && isOpen(current().entry)) advance(slot);
  else refresh();
}

function accountOf(request, { decided, decided_elsewhere: elsewhere, edits }) {
  const list = listOf(request);
  const lost = edits.filter(([place, before, after]) => {
    const isOwn = place[2] === request.value;
    return !isOwn && before?.status === "accepted" && after.status === "rejected";
  });
  return [
    decided.length && `Saved: ${summaryOf(request, decided)}.`,
    lost.length && `It no longer means ${listed(new Set(lost.map(([place]) => nameAt(place))))}.`,
    ...decided.map(
      (phrase) => list?.remarks.has(phrase) && `${quoted(phrase)}: ${list.remarks.get(phrase)}`,
    ),
    edits.some(([[part]]) => part === "retired") && "That value has since left the dictionary.",
    elsewhere.length && `The answer given elsewhere stands for ${listed(elsewhere.map(quoted))}.`,
  ];
}

// The outbox calls this with the server's answer to each decision.
export async function answered({ request, summary }, answer, wasLate) {
  if (answer instanceof Refusal) {
    say(`Not saved: ${summary}. ${answer.message}`, "error");
    return refresh();
  }
  const { decided, edits, contests } = answer;
  if (edits.length) {
    keep([
      ...steps(),
      { request, edits, phrase: decided[0], summary: summaryOf(request, decided) },
    ]);
  }
  const isNew = !request.seen && decided.length && !wasLate && listOf(request);
  if (isNew) open(listOf(request), decided[0]);
  announce("file");
  const account = accountOf(request, answer).filter(Boolean);
  say(account.join(" "), answer.decided_elsewhere.length ? "notice" : "saved");
  for (const contest of contests) await settle(request, contest);
}

async function undoSaved() {
  const last = steps().at(-1);
  if (!last) return say("There is nothing to undo.");
  try {
    await save("undo", { edits: last.edits });
    say(`Undone and saved: ${last.summary}.`, "saved");
  } catch (error) {
    const mayWorkLater = !(error instanceof Refusal);
    say(`Not undone: ${error.message}${mayWorkLater ? " You can undo it later." : ""}`, "error");
    if (mayWorkLater) return;
  }
  keep(steps().slice(0, -1));
  announce("file");
  returnTo(listOf(last.request), last.phrase);
}

// An undo brings an earlier question back, so an answer given meanwhile would be to the wrong one.
let undosUnderWay = 0;
export const isUndoing = () => undosUnderWay > 0;

export async function undo() {
  undosUnderWay += 1;
  say("Undoing…");
  await flush();
  await inTurn(() => {
    if (!outbox.items.length) return undoSaved();
    const { request, summary } = withdrawLast();
    say(`Undone before it was saved: ${summary}.`);
    returnTo(listOf(request), request.phrases[0]);
  }).finally(() => (undosUnderWay -= 1));
}
