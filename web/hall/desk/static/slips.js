// Typing slips by keyboard alone. The hall checks the scores; this finds the table and moves on.

const PATIENCE = 8_000;
const QUIET = 600; // milliseconds without a key, after which a typist has looked up
const NEXT_KEYS = ["Enter", " ", ":", "+"];
const REVERSE_KEYS = ["r", "R", "*"];

const form = document.getElementById("slip");
const [number, round, seat, said, correct] = ["table-number", "round-number", "seat", "said", "correct"]
  .map((id) => document.getElementById(id));
const rows = [...form.querySelectorAll("tbody tr")];
const pointsIn = (row) => [...row.querySelectorAll("[name=points]")];
const points = () => rows.filter((row) => !row.hidden).flatMap(pointsIn);

let chosen; // the data of the table that the number stands for
let typedAhead = null; // the keys that come while a slip is on its way
let quietTimer;

/** The round has to be typed only while an earlier one lacks the slip with this number. */
function findTable() {
  const tables = [...document.querySelectorAll("#slips [data-key]")]
    .map((each) => ({ ...each.dataset }))
    .filter((table) => Number(table.number) === Number(number.value));
  round.parentElement.hidden = tables.length < 2;
  chosen = tables.length < 2 ? tables[0] : tables.find((table) => table.round === round.value.trim());
  if (chosen?.games > rows.length) location.reload(); // the format has changed
  form.elements.table.value = chosen?.key ?? "";
  seat.textContent = chosen?.seat ?? "";
  document.getElementById("pair-0").textContent = chosen?.left ?? form.dataset.noPair;
  document.getElementById("pair-1").textContent = chosen?.right ?? form.dataset.noPair;
  rows.forEach((row, game) => {
    row.hidden = game >= (chosen?.games ?? rows.length);
    row.querySelectorAll("input").forEach((input) => (input.disabled = row.hidden));
  });
}

function focus(input) {
  input.focus();
  input.select();
}

function say(words, kind) {
  Object.assign(said, { textContent: words, hidden: !words, className: `notice ${kind}` });
  correct.hidden = true;
  form.querySelectorAll("[aria-invalid]").forEach((input) => input.removeAttribute("aria-invalid"));
}

/** Whoever types without looking would put the rest into the wrong fields. So keys wait. */
function refuse(words, input, others = []) {
  say(words, "refused");
  [input, ...others].forEach((each) => each.setAttribute("aria-invalid", "true"));
  focus(input);
  waitForQuiet();
  beep();
}

function waitForQuiet() {
  form.classList.add("stopped");
  clearTimeout(quietTimer);
  quietTimer = setTimeout(() => form.classList.remove("stopped"), QUIET);
}

function beep() {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 330 });
  tone.connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(0.25);
}

function beginAgain(words) {
  say(words, "message");
  form.reset();
  findTable();
  focus(number);
}

function hasOpenTable() {
  if (chosen && !chosen.result) return true;
  if (chosen) {
    refuse(chosen.result, number);
    offerCorrection();
  } else if (round.parentElement.hidden) {
    refuse(form.dataset.unknown, number);
  } else {
    refuse(form.dataset.whichRound, round);
  }
  return false;
}

function offerCorrection() {
  Object.assign(correct, { href: `/desk/tables/${chosen.key}`, hidden: false });
}

/** A slip is sent from a game's second field if none below is empty, or from an empty game. */
function moveOn(input) {
  const fields = points();
  const at = fields.indexOf(input);
  if (input === number && !round.parentElement.hidden) {
    focus(round);
  } else if (at < 0) {
    if (!number.value.trim() || !hasOpenTable()) return;
    say("");
    focus(fields[0]);
  } else if (at % 2 ? fields.slice(at + 1).every((each) => each.value) : !input.value) {
    send();
  } else {
    focus(fields[at + 1]);
  }
}

async function post() {
  const body = new URLSearchParams(new FormData(form));
  const headers = { Accept: "application/json" };
  const signal = AbortSignal.timeout?.(PATIENCE);
  return (await fetch(form.action, { method: "POST", body, headers, signal })).json();
}

async function send() {
  if (typedAhead || !hasOpenTable()) return;
  typedAhead = [];
  const answer = await post().catch(() => ({ error: form.dataset.unsent }));
  const keys = typedAhead;
  typedAhead = null;
  if (answer.saved) {
    beginAgain(answer.saved);
    keys.forEach(replay);
  } else if (rows[answer.game]) {
    const both = pointsIn(rows[answer.game]);
    refuse(answer.error, both.find((each) => !/^\s*-?\d+\s*$/.test(each.value)) ?? both[0], both);
  } else {
    refuse(answer.error, points().pop());
    if (answer.game === null) offerCorrection();
  }
}

/** Returns whether the key has been dealt with. If not, it is a character for the field. */
function press(key) {
  const input = document.activeElement;
  if (form.classList.contains("stopped")) waitForQuiet();
  else if (typedAhead) typedAhead.push(key);
  else if (key === "Escape") beginAgain("");
  else if (key === " " && input.type === "checkbox") return false;
  else if (NEXT_KEYS.includes(key)) moveOn(input.type === "checkbox" ? pointsIn(input.closest("tr"))[1] : input);
  else if (REVERSE_KEYS.includes(key)) input.closest("tr")?.querySelector("[name=reverse]")?.click();
  else return false;
  return true;
}

function replay(key) {
  if (press(key)) return;
  const input = document.activeElement;
  if (key === "Backspace") input.value = input.value.slice(0, -1);
  else if (key === "Tab") moveOn(input);
  else if (key.length === 1) input.setRangeText(key, input.selectionStart, input.selectionEnd, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("keydown", (event) => {
  const isPlain = event.target.matches("input") && !(event.ctrlKey || event.metaKey || event.altKey);
  if (isPlain && press(event.key)) event.preventDefault();
});

form.addEventListener("input", ({ target }) => {
  if (target === number || target === round) findTable();
});

// A slip that has been begun stays with its table, whatever is drawn meanwhile.
addEventListener("redrawn", () => {
  if (!chosen || !points().some((each) => each.value)) findTable();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation(); // taps.js would pause the page, as for one that is leaving
  send();
});

// The form shows before this script has come, and autofocus may come later still.
document.getElementById("save").disabled = false;
focus(number);
if ([number, ...points()].some((each) => each.value)) {
  form.reset();
  refuse(form.dataset.tooEarly, number);
}
