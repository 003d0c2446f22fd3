// Shows the parts that the table sends, and tells it what was tapped. It knows no rule and no right.

const FIRST_PAUSE = 250; // ms, before it tries to join again; it doubles up to:
const LONGEST_PAUSE = 3000;
const ANSWER_TIME = 6000; // a socket that leaves a tap unanswered for so long is dead
const DOUBLE_TAP = 350;

const status = document.getElementById("status");
const facts = { version: 0, tab: sessionStorage.getItem("tab") ?? "" };
let socket = null;
let pause = FIRST_PAUSE;
let retry = 0;
let farewell = null;
let sent = 0;
let unanswered = 0; // the timer of a tap that is on its way
let lastTap = { what: "", at: 0 };

function join() {
  clearTimeout(retry);
  abandon();
  const token = location.hash.slice(1);
  if (!token) {
    status.textContent = "Scan your seat's QR code, or open its whole link.";
    return;
  }
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  farewell = null;
  socket = new WebSocket(address);
  socket.onopen = () => socket.send(JSON.stringify({ token, tab: facts.tab }));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = lose;
}

function abandon() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  stopWaiting();
  document.body.classList.remove("joined");
}

// A tap that was on its way is never sent again: the page that comes next shows whether it arrived.
function lose() {
  abandon();
  status.textContent = farewell?.ended ?? "Not connected. Trying again…";
  if (farewell?.forGood) {
    for (const part of document.querySelectorAll("[id]:not(#status)")) part.replaceChildren();
    return;
  }
  retry = setTimeout(join, pause);
  pause = Math.min(2 * pause, LONGEST_PAUSE);
}

function receive(message) {
  if (message.ended) {
    farewell = message;
    return;
  }
  pause = FIRST_PAUSE;
  status.textContent = "";
  document.body.classList.add("joined");
  for (const [id, pieces] of Object.entries(message.parts ?? {})) patch(document.getElementById(id), pieces);
  learn(message.facts ?? {});
  if (message.took === sent) stopWaiting();
}

function stopWaiting() {
  clearTimeout(unanswered);
  unanswered = 0;
  document.body.ariaBusy = "false";
}

// A number stands for the element that was in that place. Those stay where they are, with what was typed in them.
function patch(part, pieces) {
  const old = [...part.children];
  const wanted = pieces.map((piece) => (typeof piece === "number" ? old[piece] : parse(piece)));
  const kept = new Set(wanted);
  for (const element of old) if (!kept.has(element)) element.remove();
  wanted.forEach((element, at) => {
    if (part.children[at] !== element) part.insertBefore(element, part.children[at] ?? null);
  });
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function learn(news) {
  Object.assign(facts, news);
  document.title = facts.title;
  document.body.dataset.kind = facts.kind;
  document.body.dataset.tab = facts.dialog ? "dialog" : facts.tab;
  document.body.classList.toggle("own-turn", Boolean(facts.turn));
  document.documentElement.style.setProperty("--game", facts.accent);
  sessionStorage.setItem("tab", facts.tab);
  if (news.turn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  if ("tab" in news || "dialog" in news) {
    document.querySelector("main").scrollTop = 0;
    document.querySelector(".dialog")?.focus();
    document.querySelector(".token.party")?.scrollIntoView({ block: "center", inline: "center" });
  }
  if (facts.kind === "tv") document.querySelector(".turn[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function tap(wish, subject = "", form = {}) {
  const what = JSON.stringify([wish, subject, form]);
  const bounced = what === lastTap.what && performance.now() - lastTap.at < DOUBLE_TAP;
  if (unanswered || bounced || !document.body.classList.contains("joined")) return;
  lastTap = { what, at: performance.now() };
  unanswered = setTimeout(lose, ANSWER_TIME);
  document.body.ariaBusy = "true";
  socket.send(JSON.stringify({ n: ++sent, version: facts.version, wish, subject, form }));
}

// Several values of one name are joined, by commas unless the button says otherwise.
function valuesOf(form, button) {
  const data = new FormData(form, button?.type === "submit" ? button : null);
  const values = {};
  for (const name of new Set(data.keys())) values[name] = data.getAll(name).join(button?.dataset.joined ?? ",");
  if (button?.dataset.unticked && !values.text) values.text = button.dataset.unticked;
  return values;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-wish]");
  const row = event.target.closest("svg[data-row]");
  if (button) {
    const own = button.name ? { [button.name]: button.value } : {};
    tap(button.dataset.wish, button.dataset.subject, "withForm" in button.dataset ? valuesOf(button.form) : own);
  } else if (row) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(row.getScreenCTM().inverse());
    tap("square", `${Math.floor(point.x / 10)},${row.dataset.row}`);
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  tap(event.target.dataset.wish, event.target.dataset.subject, valuesOf(event.target, event.submitter));
});

document.addEventListener("change", (event) => event.target.closest("form[data-on-change]")?.requestSubmit());

// After a locked screen a socket can be dead without knowing it, so it is tried at once.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || farewell?.forGood) return;
  if (document.body.classList.contains("joined")) tap("ping");
  else join();
});
window.addEventListener("online", join);
window.addEventListener("hashchange", join);
join();
