// The form for sitting down: a variant or a known group fills in the rules.

const form = document.getElementById("setup");
const presets = JSON.parse(form.dataset.presets);
const groups = JSON.parse(form.dataset.groups);
const field = (name) => form.elements.namedItem(name);
const seated = () => [...field("name")].slice(0, Number(field("players").value));
const groupOf = (names) => JSON.stringify(names.map((name) => name.trim()).sort());

// Once the rules have been touched, no memory of them may overwrite that.
let rulesAreChosen = false;

function fill(switches) {
  for (const [name, value] of Object.entries(switches)) {
    if (name !== "players") field(name).value = value;
  }
}

function recallGroup() {
  const sitting = groupOf(seated().map((input) => input.value));
  const group = groups.find(({ names }) => groupOf(names) === sitting);
  document.getElementById("remembered").hidden = !group;
  if (group) fill({ preset: group.preset, ...group.switches });
}

/** Disabled fields are not sent, so a question that does not apply cannot contradict the rest. */
function showWhatApplies() {
  const players = Number(field("players").value);
  for (const seat of form.querySelectorAll("[data-seat]")) seat.hidden = seat.dataset.seat > players;
  if (field("dealer").value >= players) field("dealer").value = field("dealer").value % players;
  document.getElementById("swap").hidden = players !== 4;
  for (const question of form.querySelectorAll("[data-needs-duty]")) {
    question.hidden = question.disabled = !question.dataset.needsDuty.includes(field("duty").value);
  }
  for (const answer of field("exempt")) {
    const needsGuate = answer.value.includes("guate") && field("guate").value === "false";
    answer.parentElement.hidden = answer.disabled = needsGuate;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "preset") fill(presets[target.value]);
  if (!["name", "players", "dealer"].includes(target.name)) rulesAreChosen = true;
  else if (!rulesAreChosen) recallGroup();
  showWhatApplies();
});

// Enter means "next" here. Sending the form half filled in could end a game or the evening.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const names = seated();
  const next = names.includes(event.target) && names[names.indexOf(event.target) + 1];
  if (next) next.focus();
  else event.target.blur();
});

// Seat 1 stays and the others move on by one, so three taps try every pairing.
document.getElementById("swap").addEventListener("click", () => {
  const [, second, third, fourth] = seated();
  [second.value, third.value, fourth.value] = [fourth.value, second.value, third.value];
});

showWhatApplies();
