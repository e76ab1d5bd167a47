// What each key and each button does. A button names its command in `data-key`.

import { add, isUndoing, judge, judgeTheRest, move, siblingsOf, undo } from "./decisions.js";
import { $, fill, html, say } from "./dom.js";
import { pageStart, ROWS_A_PAGE } from "./entries.js";
import { model, progress } from "./model.js";
import { showPicture } from "./picture.js";
import {
  current,
  goOn,
  listInView,
  open,
  openRows,
  select,
  shownList,
  skip,
  stepValue,
  view,
} from "./view.js";
import { nameOf } from "./wording.js";

const always = () => true;
const onEntry = () => current()?.entry;
const canMove = () => onEntry() && siblingsOf(current().list).length;
const hasRest = () => listInView() && openRows(listInView()).length;
const isValue = () => listInView()?.part === "slots";
const canGoOn = () => view.finished !== null && progress(model.lists).open;
const toPage = (step) => select(pageStart() + step * ROWS_A_PAGE);

// A row is the key, its line in the help, what it runs, and when it can run.
const COMMANDS = [
  ["a", "Yes: accept the phrase", () => judge("accept"), onEntry],
  ["r", "No: reject the phrase", () => judge("reject"), onEntry],
  ["m", "Move the phrase to the value that it does mean", move, canMove],
  [
    "s",
    "Skip the question for now",
    () => skip() || say("No other question is left here."),
    onEntry,
  ],
  ["u", "Undo the last answer", undo, always],
  ["g", "Go on, once a slot is finished", goOn, canGoOn],
  ["n", "Add a phrase of your own to the value", add, listInView],
  ["A", "Accept all the value's unanswered phrases", () => judgeTheRest("accept"), hasRest],
  ["R", "Reject all the value's unanswered phrases", () => judgeTheRest("reject"), hasRest],
  ["v", "Show all the value's phrases", () => open(listInView(), current().entry?.phrase), current],
  ["p", "Show a picture of how alike the phrases are", () => showPicture(listInView()), isValue],
  ["j", "Go to the next row (also ↓)", () => select(view.cursor + 1), always],
  ["k", "Go to the previous row (also ↑)", () => select(view.cursor - 1), always],
  ["]", "Go to the next page", () => toPage(1), () => pageStart() + ROWS_A_PAGE < view.rows.length],
  ["[", "Go to the previous page", () => toPage(-1), pageStart],
  ["l", "Go to the next value (also →)", () => stepValue(1), always],
  ["h", "Go to the previous value (also ←)", () => stepValue(-1), always],
  ["q", "Go to all questions, from every slot", () => open(null), always],
  ["/", "Search (Enter or Esc leaves the box)", () => $("search").select(), always],
  ["t", "Try a sentence", () => $("sentence").select(), always],
  ["d", "Choose a download", () => $("format").focus(), always],
  ["?", "Show this help", () => $("help").showModal(), always],
];
const BY_KEY = new Map(COMMANDS.map(([key, help, run, canRun]) => [key, { help, run, canRun }]));
const ARROWS = { ArrowDown: "j", ArrowUp: "k", ArrowRight: "l", ArrowLeft: "h" };
const MAY_REPEAT = new Set("jklh[]");
const DECIDING = new Set("armAR");
const BUTTONS = new Map(
  [...document.querySelectorAll("[data-key]")].map((b) => [b.dataset.key, b]),
);

const keyName = (key) => (/[A-Z]/.test(key) ? `Shift+${key}` : key);

function press(key) {
  const { run, canRun } = BY_KEY.get(key);
  if (canRun() && !(isUndoing() && DECIDING.has(key))) run();
}

// With Caps Lock on, `a` must not become "accept the rest".
function keyOf(event) {
  const { key, shiftKey } = event;
  if (key.length > 1 || !event.getModifierState("CapsLock")) return ARROWS[key] ?? key;
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

function onKey(event) {
  const key = keyOf(event);
  // A held key is one press, whether it is a command's or Enter on a button.
  if (event.repeat && key === "Enter") return event.preventDefault();
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.target.matches("input, select")) {
    if (key !== "Escape" && !(key === "Enter" && event.target.id === "search")) return;
    event.preventDefault();
    $("card").focus();
  } else if (BY_KEY.has(key)) {
    event.preventDefault();
    if (!event.repeat || MAY_REPEAT.has(key)) press(key);
  }
}

// The second click of a double click would answer whatever the first one brought up.
function onClick(event) {
  const button = event.target.closest("button");
  if (button && event.detail > 1 && !MAY_REPEAT.has(button.dataset.key)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (button?.dataset.key) press(button.dataset.key);
}

// Among several values' rows, a button names the value that it acts on.
function labelsFor(list) {
  const rest = openRows(list).length;
  return {
    v: `All phrases for ${nameOf(list)}`,
    n: shownList() ? "Add a phrase…" : `Add a phrase for ${nameOf(list)}…`,
    A: `Accept the rest (${rest})`,
    R: `Reject the rest (${rest})`,
  };
}

export function drawButtons() {
  const focused = document.activeElement;
  for (const [key, button] of BUTTONS) {
    const isOff = !BY_KEY.get(key).canRun();
    // A pager that came and went would move its neighbour under the pointer.
    if (MAY_REPEAT.has(key)) button.disabled = isOff;
    else button.hidden = isOff || (shownList() ? key === "v" : "AR".includes(key));
  }
  for (const [key, label] of Object.entries(listInView() ? labelsFor(listInView()) : {})) {
    BUTTONS.get(key).firstChild.data = label;
  }
  if (focused.hidden || focused.disabled) $("card").focus({ preventScroll: true });
}

export function startCommands() {
  for (const [key, button] of BUTTONS) {
    button.append(" ", html("kbd", { "aria-hidden": "true" }, keyName(key)));
    button.setAttribute("aria-keyshortcuts", keyName(key));
    button.title = BY_KEY.get(key).help;
  }
  const row = ([key, help]) =>
    html("tr", {}, html("td", {}, html("kbd", {}, keyName(key))), html("td", {}, help));
  fill($("keys"), COMMANDS.map(row));
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick, { capture: true });
}
