// What is in scope at the caret of a proof, and what the block that it is in has to show.

import { Channel } from "./channel.js";
import { el, fill, formula } from "./dom.js";

const PAUSE_MS = 60;

function entry(heading, items, show) {
  const shown = items.map((each) => el("div", {}, show(each)));
  return items.length > 0 && [el("dt", {}, heading), el("dd", {}, shown)];
}

function leftOut(lines) {
  const words = lines.length > 1 ? `Lines ${lines.join(", ")} cannot be read, and are` : `Line ${lines} cannot be read, and is`;
  return lines.length > 0 && el("p", { class: "left-out" }, words, " left out.");
}

/** Call `follow` when the text changes. It follows the caret by itself. */
export function scopePanel({ control, scope: send, leaving }) {
  const heading = el("h2", {}, "To show");
  const goals = el("div", { class: "goals" });
  const list = el("dl");
  const details = el("details", { open: true }, el("summary", {}, "In scope"), list);
  const element = el("section", { class: "scope", "aria-label": "At the caret" }, heading, goals, details);
  const receive = ({ scope, left_out: unread }, isNewest, { line }) => {
    if (!isNewest) return;
    heading.textContent = `To show, at line ${line}`;
    const shown = scope?.goals.map(({ html }) => el("div", {}, formula(html)));
    fill(goals, shown ?? el("p", { class: "quiet" }, "The checker cannot place this line."), leftOut(unread));
    details.hidden = !scope;
    fill(
      list,
      scope && [
        entry("Names", scope.names, ({ html, label }) => [formula(html), " ", el("small", {}, label)]),
        entry("Assumed", scope.assumptions, ({ html }) => formula(html)),
        entry("To cite", scope.named, ({ html, label }) => [el("code", {}, label), " ", formula(html)]),
      ],
    );
  };
  const channel = new Channel({ send, receive, region: element, leaving });
  let asked = {};
  const follow = () => {
    const answer = control.value;
    const caret = control.selectionDirection === "backward" ? control.selectionStart : control.selectionEnd;
    const line = String(answer.slice(0, caret).split("\n").length);
    if (answer !== asked.answer || line !== asked.line) channel.ask((asked = { answer, line }), PAUSE_MS);
  };
  document.addEventListener("selectionchange", follow, { signal: leaving });
  follow();
  return { element, follow };
}
