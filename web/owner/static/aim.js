// Keeps the camera's picture and the test trick fresh. When nobody asks, the camera goes off.

const BETWEEN = 300;
const UNATTENDED = 10 * 60_000;

const view = document.querySelector("[data-view]");
const trial = document.querySelector("[data-trial]");

const pause = () => new Promise((resume) => setTimeout(resume, BETWEEN));

async function ask(url) {
  const reply = await fetch(url, { redirect: "manual" }).catch(() => null);
  if (reply?.type === "opaqueredirect") location.reload(); // the PIN has lapsed
  return reply?.ok ? reply : null;
}

async function showPicture() {
  const image = view.querySelector("img");
  const jpeg = await (await ask(view.dataset.view))?.blob();
  const shown = image.src;
  if (jpeg) image.src = URL.createObjectURL(jpeg);
  image.hidden = !jpeg;
  if (jpeg) URL.revokeObjectURL(shown);
}

let shownTrial;
async function showTrial() {
  const html = await (await ask(trial.dataset.trial))?.text();
  if (html && html !== shownTrial) trial.innerHTML = shownTrial = html;
}

if (view) {
  setTimeout(() => location.assign("/owner/"), UNATTENDED);
  for (;; await pause()) {
    if (!document.hidden) await Promise.allSettled([showPicture(), trial && showTrial()]);
  }
}
