// A question in a dialog, one at a time. Each resolves to undefined if it is called off.

import { $, html } from "./dom.js";
import { distanceFrom, nearestFirst } from "./search.js";
import { number } from "./wording.js";

const CHOICES_SHOWN = 500;
const [dialog, input] = [$("prompt"), $("answer")];
let answering = null;

// `prepare` gets the function that answers the question.
async function prompt(title, note, label, prepare) {
  while (answering) await answering;
  answering = new Promise((resolve) => {
    const close = (answer) => {
      answering = null;
      dialog.close();
      // If nothing had the focus before, the closed dialog would keep it and take the next key.
      if (dialog.contains(document.activeElement)) $("card").focus({ preventScroll: true });
      resolve(answer);
    };
    dialog.oncancel = $("cancel").onclick = (event) => {
      event.preventDefault();
      close();
    };
    $("prompt-title").textContent = title;
    $("prompt-note").textContent = note;
    $("answer-label").textContent = label ?? "";
    $("typing").hidden = !label;
    input.value = "";
    prepare(close);
    dialog.showModal();
    // No choice has the focus at first, so a key that was meant for the page chooses nothing.
    (label ? input : $("prompt-title")).focus();
  });
  return answering;
}

function onSubmit(run) {
  input.form.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) run();
    else input.focus();
  };
}

export function askForText({ title, note, label }) {
  return prompt(title, note, label, (close) => {
    $("confirm").hidden = false;
    $("choices").replaceChildren();
    input.oninput = null;
    onSubmit(() => close(input.value.trim()));
  });
}

// `choices` are pairs of a label and what it resolves to. `filter` labels a box that narrows them.
export function choose({ title, note, choices, filter }) {
  return prompt(title, note, filter, (close) => {
    let offered;
    input.oninput = () => {
      const typed = input.value.trim();
      const distance = distanceFrom(typed);
      offered = typed ? nearestFirst(choices, ([label]) => distance(label)) : choices;
      const button = ([label, answer], n) =>
        html(
          "button",
          { type: "button", class: !!typed && !n && "first", click: () => close(answer) },
          label,
        );
      const more = offered.length - CHOICES_SHOWN;
      $("choices").replaceChildren(...offered.slice(0, CHOICES_SHOWN).map(button));
      if (more > 0) $("choices").append(html("p", {}, `Type to find the other ${number(more)}.`));
      if (!offered.length) $("choices").append(html("p", {}, "No value has that name."));
    };
    $("confirm").hidden = true;
    input.oninput();
    onSubmit(() => offered.length && close(offered[0][1]));
  });
}

dialog.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [input, ...$("choices").querySelectorAll("button")];
  stops[Math.max(0, stops.indexOf(document.activeElement)) + step]?.focus();
});
