// A one-line question, with or without choices. Resolves to null if it is called off.

import { $, html } from "./dom.js";
import { holds } from "./model.js";

const CHOICES_SHOWN = 8;

export function prompt(question, choices = null) {
  const [form, input] = [$("prompt"), $("answer")];
  let offered = [];
  let at = 0;
  return new Promise((resolve) => {
    function close(answer) {
      input.onblur = null;
      input.blur();
      form.hidden = true;
      resolve(answer);
    }
    function draw() {
      const typed = input.value.trim().toLowerCase();
      const rank = (name) => (name.toLowerCase() === typed) + name.toLowerCase().startsWith(typed);
      offered = (choices ?? [])
        .filter((name) => holds(name, typed))
        .sort((a, b) => rank(b) - rank(a))
        .slice(0, CHOICES_SHOWN);
      at = Math.max(0, Math.min(at, offered.length - 1));
      const item = (name, n) =>
        html("li", { "aria-current": n === at && "true", pointerdown: () => close(name) }, name);
      $("choices").replaceChildren(...offered.map(item));
    }
    form.onsubmit = (event) => {
      event.preventDefault();
      const answer = choices ? offered[at] : input.value.trim();
      if (answer) close(answer);
    };
    input.oninput = () => {
      at = 0;
      draw();
    };
    input.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      at += step;
      draw();
    };
    // Going to another window to copy a phrase does not call it off.
    input.onblur = () => document.hasFocus() && close(null);
    $("question").textContent = question;
    input.value = "";
    form.hidden = false;
    draw();
    input.focus();
  });
}
