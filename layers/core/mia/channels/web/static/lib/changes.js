// Tells what is on the page that the memory has changed. Listeners go with their elements.

const otherTabs = new BroadcastChannel("mia.changes");

export function follows(node, topics, refresh) {
  node.dataset.follows = `${node.dataset.follows ?? ""} ${topics}`;
  for (const topic of topics.split(" ")) node.addEventListener(`changed:${topic}`, refresh);
  return node;
}

/** The topics are `conversations`, `reminders`, `memory`, `erasure`, `outbox`, `drafts` and `step`. A `return` may follow anything. */
export function changed(topic) {
  tell(topic);
  // What was erased must not stay on show in another window.
  if (topic === "erasure") otherTabs.postMessage(topic);
}

function tell(topic) {
  for (const node of document.querySelectorAll(`[data-follows~="${topic}"]`)) {
    node.dispatchEvent(new Event(`changed:${topic}`));
  }
}

otherTabs.onmessage = () => ["erasure", "memory"].forEach(tell);

// Coming back to a tab fires one of these events or both, depending on the device.
let returning;
function returned() {
  clearTimeout(returning);
  returning = setTimeout(() => document.hidden || tell("return"), 50);
}
addEventListener("focus", returned);
addEventListener("online", returned);
document.addEventListener("visibilitychange", returned);
