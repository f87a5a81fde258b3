// What both halves of the page use. Text reaches the page only as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

// The key lives only as long as the page.
export const server = { key: "", model: null };

// Whom a text is aimed at. Such a score is often high for a harmless text, where it means nothing.
export const isAboutAim = (name) => ["targeted", "individual", "group", "other"].includes(name);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export async function call(path, body) {
  const headers = server.key ? { Authorization: `Bearer ${server.key}` } : {};
  const response = await fetch(path, { method: body === undefined ? "GET" : "POST", headers, body });
  byId("key-form").hidden = response.status !== 401;
  if (!response.ok) throw new Error((await response.json()).error.message);
  return response;
}

// Wraps an event handler so that its failure is shown.
export const reporting = (action) => async (event) => {
  try {
    await action(event);
    byId("problem").hidden = true;
  } catch (failure) {
    byId("problem").textContent = failure.message;
    byId("problem").hidden = false;
    byId("problem").scrollIntoView({ block: "nearest" });
  }
};

// Offsets are in code points, which is how Array.from splits a string.
export function highlighted(text, spans) {
  const characters = Array.from(text);
  const parts = new DocumentFragment();
  let done = 0;
  for (const { begin, end } of spans) {
    parts.append(characters.slice(done, begin).join(""), element("mark", "", characters.slice(begin, end).join("")));
    done = end;
  }
  parts.append(characters.slice(done).join(""));
  return parts;
}

// It corrects each of `scores`. `row` remembers that it was sent, for when it is drawn again.
export function mistakeButton(row, scores, flagged) {
  if (!server.model.feedback) return "";
  const button = element("button", "", flagged ? "This is fine" : "Should be flagged");
  const showSent = () => {
    button.textContent = "Saved as feedback";
    button.setAttribute("aria-disabled", "true");
  };
  row.sent ??= {};
  if (row.sent[scores] === !flagged) showSent();
  button.addEventListener("click", reporting(async () => {
    if (button.hasAttribute("aria-disabled")) return;
    const labels = Object.fromEntries(scores.map((score) => [score, flagged ? 0 : 1]));
    await call("v1/feedback", JSON.stringify({ text: row.text, labels }));
    row.sent[scores] = !flagged;
    showSent();
  }));
  return button;
}
