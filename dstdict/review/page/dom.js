// Text only ever enters the page as text nodes and attribute values.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replaces only the children that differ, so the focus stays and a screen reader repeats nothing.
// An equal child keeps its old listeners, so listen on the parent.
export function fill(parent, ...children) {
  const [before, after] = [[...parent.childNodes], [...html("div", {}, children).childNodes]];
  for (const [n, node] of after.entries()) {
    if (!before[n]) parent.append(node);
    else if (!before[n].isEqualNode(node)) {
      const hadFocus = before[n].contains(document.activeElement);
      before[n].replaceWith(node);
      if (hadFocus) node.querySelector("button")?.focus({ preventScroll: true });
    }
  }
  for (const node of before.slice(after.length)) node.remove();
}

// Calls `run` with the `data-number` of whichever child is clicked.
export function onChoice(parent, run) {
  parent.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-number]");
    if (chosen) run(Number(chosen.dataset.number));
  });
}

// Scrolls `box` alone, and never the window: on a phone that would hide the question.
export function reveal(node, box) {
  if (!node) return;
  const [inner, outer] = [node.getBoundingClientRect(), box.getBoundingClientRect()];
  const margin = Math.max(0, Math.min(inner.height, (outer.height - inner.height) / 2));
  if (inner.top < outer.top) box.scrollTop -= outer.top - inner.top;
  else box.scrollTop += Math.max(0, inner.bottom + margin - outer.bottom);
}

export function say(text, kind = "") {
  $("status").textContent = text;
  $("status").className = kind;
}

export function debounced(run, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  };
}

// Answers may arrive out of order. Each call gives a test of whether it is still the latest call.
export function turns() {
  let latest = 0;
  return () => {
    const turn = ++latest;
    return () => turn === latest;
  };
}
