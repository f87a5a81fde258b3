import { byId, call, element, highlighted, isAboutAim, mistakeButton, reporting, server } from "./common.js";
import { offerScores } from "./table.js";

const AIMS = { none: "aimed at nobody", individual: "aimed at a person", group: "aimed at a group", other: "aimed at something else" };

function verdictOf(result) {
  const parts = [result.flagged ? "Flagged" : result.flagged === null ? "No verdict" : "Not flagged"];
  if (result.blocked) parts.push("by the blocked list");
  if (result.target) parts.push(AIMS[result.target]);
  if (result.unfamiliar) parts.push("but mostly outside the model's language");
  return parts.join(", ");
}

function showScores(result) {
  byId("scores").replaceChildren(...server.model.scores.flatMap(({ name, threshold, flags }) => {
    const value = result?.scores[name] ?? 0;
    const bar = element("div", result?.flagged && flags && value >= threshold ? "flagged" : "");
    bar.style.width = `${100 * value}%`;
    const moot = result?.flagged === false && isAboutAim(name) ? "moot" : "";
    const parts = [element("dt", moot, name.replaceAll("_", " ")), element("dd", `track ${moot}`, bar), element("dd", moot, value.toFixed(2))];
    if (moot) parts.forEach((part) => { part.title = "Means something only for an offensive text"; });
    return parts;
  }));
}

let scoring = false;

// One request at a time; whatever was typed meanwhile goes in the next.
async function scoreText() {
  if (scoring || !server.model) return;
  const text = byId("text").value;
  scoring = true;
  try {
    const result = text.trim() ? await (await call("v1/classify", JSON.stringify({ text }))).json() : null;
    byId("marked").replaceChildren(result ? highlighted(text, result.spans) : "");
    byId("verdict").textContent = result ? verdictOf(result) : "";
    byId("verdict").classList.toggle("flagged", Boolean(result?.flagged));
    byId("mistake").replaceChildren(result ? mistakeButton({ text }, deciders(result), result.flagged) : "");
    showScores(result);
  } finally {
    scoring = false;
  }
  if (text !== byId("text").value) await scoreText();
}

const mainScore = () => (server.model.scores.find(({ flags }) => flags) ?? server.model.scores[0]).name;

function deciders(result) {
  const over = server.model.scores.filter((score) => score.flags && score.yes_no && !isAboutAim(score.name) && result.scores[score.name] >= score.threshold);
  return over.length > 0 ? over.map(({ name }) => name) : [mainScore()];
}

async function connect() {
  server.model = await (await call("v1/model")).json();
  byId("privacy").textContent = server.model.feedback
    ? "Only the texts that you mark as mistakes are stored."
    : "Nothing is stored. To mark mistakes, start the server with --feedback FILE.";
  offerScores(mainScore());
  await scoreText();
}

byId("text").addEventListener("input", reporting(scoreText));
byId("key-form").addEventListener("submit", reporting(async (event) => {
  event.preventDefault();
  server.key = byId("key").value.trim();
  await connect();
}));
reporting(connect)();
