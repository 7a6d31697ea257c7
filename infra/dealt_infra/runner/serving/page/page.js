// Everything shown may hold players' text, so it goes in as text, and mail in a sandboxed frame.

const REFRESH_MS = 1500;
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

const byId = (id) => document.getElementById(id);
const drawn = new Map();
let state = null;
let skew = 0; // the stack's clock, less this browser's
let chosen = null; // a mail's number; null follows the newest
let view = "html";
let leaping = false;

const now = () => new Date(Date.now() + skew);
const pretty = (value) => JSON.stringify(value, null, 2);
const when = (at) => new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function lines(title, text, note) {
  return [make("strong", {}, title), text, make("small", {}, note)];
}

function folded(summary, detail) {
  return make("details", {}, make("summary", {}, ...summary), make("pre", {}, pretty(detail)));
}

function distance(at) {
  const seconds = (new Date(at) - now()) / 1000;
  const [unit, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? UNITS.at(-1);
  return seconds < 1 ? "now" : new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit);
}

// Drawing only what changed keeps the focus, the scroll and open details where they are.
function draw(id, source, build) {
  const stamp = JSON.stringify(source);
  if (drawn.get(id) !== stamp) {
    drawn.set(id, stamp);
    byId(id).replaceChildren(...build());
  }
}

function drawList(name, row, items = state[name].items) {
  const { count } = state[name];
  byId(`${name}-count`).textContent = count;
  byId(`${name}-empty`)?.toggleAttribute("hidden", count > 0);
  byId(`${name}-section`)?.toggleAttribute("hidden", count === 0);
  draw(name, items, () => items.map((item) => make("li", {}, ...row(item))));
}

function pushRow({ platform, token, payload, at, headers }) {
  if (platform === "web") {
    // Only the browser that it is for can read it.
    return [folded(lines("An encrypted push", "", `${new URL(token).host} · ${when(at)}`), headers)];
  }
  const alert = payload.aps?.alert ?? payload.fcmV1Message?.message.notification ?? {};
  const note = `${platform === "apns" ? "iPhone" : "Android"} ${token.slice(0, 8)} · ${when(at)}`;
  return [folded(lines(alert.title ?? "", alert.body ?? "", note), payload)];
}

function scheduleRow({ input, at, wait }) {
  return lines(`${when(at)}, ${wait}`, "", input.table ? `Look at table ${input.table}` : `Run ${input.sk?.replace("ERRAND#", "the outbox job ")}`);
}

function drawMail() {
  const mails = state.mail.items.map((mail, index) => ({ ...mail, number: state.mail.count - 1 - index }));
  const open = mails.find((mail) => mail.number === chosen) ?? mails[0];
  const choose = (number) => () => {
    chosen = number === state.mail.count - 1 ? null : number;
    drawMail();
  };
  const row = ({ number, subject, to, at }) => [
    make("button", { value: number, onclick: choose(number) }, ...lines(subject, to, when(at))),
  ];
  drawList("mail", row, mails);
  byId("letter").hidden = !open;
  if (!open) return;

  for (const button of document.querySelectorAll("#mail button, [data-view]")) {
    button.ariaPressed = button.value === String(open.number) || button.dataset.view === view;
  }
  byId("subject").textContent = open.subject;
  byId("to").textContent = `${open.from} → ${open.to}`;
  draw("sheet", [open, view], () => {
    if (view !== "html") return [make("pre", {}, view === "text" ? open.text : pretty(open.headers))];
    const sandbox = "allow-popups allow-popups-to-escape-sandbox";
    return [make("iframe", { title: "The email", sandbox, src: `/_dev/mail/${open.number}` })];
  });
}

function drawClock() {
  if (!state) return;
  byId("time").textContent = now().toLocaleTimeString("en-GB");
  const ahead = skew > 50_000 ? ` · ${distance(Date.now() + 2 * skew).replace("in ", "")} ahead` : "";
  byId("date").textContent = now().toLocaleDateString("en-GB", { dateStyle: "full" }) + ahead;
}

function drawAll() {
  drawClock();
  drawMail();
  drawList("schedules", scheduleRow, state.schedules.items.map((one) => ({ ...one, wait: distance(one.at) })));
  drawList("push", pushRow);
  drawList("alerts", ({ subject, message, at }) => lines(subject ?? "", message, when(at)));
  drawList("failures", (failure) => [
    folded(lines(failure.requestContext.functionArn.split(":")[6], "", when(failure.timestamp)), failure),
  ]);
  byId("sockets-count").textContent = state.sockets;
  byId("cut").disabled = state.sockets === 0;
  byId("next").disabled = state.schedules.count === 0;
}

async function ask(path, body) {
  const response = await fetch(`/_dev/${path}`, body && { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

async function refresh() {
  const status = byId("status");
  const down = "The runner is not answering.";
  try {
    state = await ask("overview");
  } catch {
    status.textContent = down;
    return;
  }
  if (status.textContent === down) status.textContent = "";
  skew = new Date(state.now) - Date.now();
  drawAll();
}

async function leap(seconds) {
  if (leaping) return;
  leaping = true;
  byId("status").textContent = "Moving the clock…";
  try {
    const answer = await ask("clock", { advance_seconds: Math.max(0, seconds) });
    byId("status").textContent = `Moved to ${when(answer.now)}. All that fell due is delivered.`;
  } catch (error) {
    byId("status").textContent = error.message;
  }
  leaping = false;
  await refresh();
}

for (const button of document.querySelectorAll("[data-seconds]")) {
  button.onclick = () => leap(Number(button.dataset.seconds));
}
for (const button of document.querySelectorAll("[data-view]")) {
  button.onclick = () => {
    view = button.dataset.view;
    drawMail();
  };
}
byId("next").onclick = () => leap(Math.ceil((new Date(state.schedules.items[0].at) - now()) / 1000));
byId("cut").onclick = () => ask("sockets/cut", {}).then(refresh, refresh);

setInterval(drawClock, 250);
setInterval(() => document.hidden || refresh(), REFRESH_MS);
refresh();
