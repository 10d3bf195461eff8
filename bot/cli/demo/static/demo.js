// What the demo adds to simcord's page: places to move between, a way to send pictures, an outbox
// for quick typists, presses that outlast a redrawing, and countdowns that run. `patches.py` has
// simcord's script call the two exported functions.

const DM = "dm";
/** simcord refuses an upload that is larger, or has more files. */
const LARGEST_UPLOAD_MB = 10;
const MOST_FILES = 10;
/** What simcord reports when the key after the address's # is wrong or missing. */
const WRONG_ADDRESS = ["bootstrap-failed", "missing-capability"];
/** A press is taken to be over after this long, since the browser may never report its end. */
const LONGEST_PRESS_MS = 5000;
/** A finger's click comes a moment after it is lifted. */
const CLICK_DELAY_MS = 50;

/** When the latest press on a message ends, by `performance.now()`. */
let pressEndsAt = 0;

/** Add the demo's parts. Return the function to call when the page's state may have changed. */
export function extendPage(page) {
  const notice = addNotice(page);
  const outbox = createOutbox(page);
  const places = addPlaces(page, outbox);
  const uploads = addUploads(page, outbox, notice);
  sendTypingThrough(page, outbox);
  watchPresses(page);
  setInterval(updateCountdowns, 1000);
  setInterval(notice.update, 1000); // a page that fails to open reports no change
  return () => [notice, places, uploads, outbox].forEach((part) => part.update());
}

/**
 * Wait until no mouse button or finger is down on a message. A redrawing meanwhile could replace
 * the pressed button or scroll it away, and the browser would then report no click.
 */
export async function afterAnyPress() {
  while (performance.now() < pressEndsAt) {
    await new Promise((resolve) => setTimeout(resolve, CLICK_DELAY_MS));
  }
}

/** Keep `pressEndsAt` up to date. */
function watchPresses({ state, ui }) {
  ui.messageList.addEventListener("pointerdown", () => {
    // The answer to the tab's own action is not held back, as simcord takes no click until then.
    if (!state.pendingAction) pressEndsAt = performance.now() + LONGEST_PRESS_MS;
  });
  for (const ending of ["pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(ending, () => {
      pressEndsAt = Math.min(pressEndsAt, performance.now() + CLICK_DELAY_MS);
    });
  }
}

/** Make an HTML element with these properties. */
function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** The name of the place that the page shows, or undefined while it is loading one. */
function currentPlace({ state }) {
  return state.snapshot?.places.find((place) => place.id === state.snapshot.channelId)?.name;
}

/** A queue of actions. simcord takes one at a time, and drops any that come meanwhile. */
function createOutbox({ state, actions, dispatch }) {
  const waiting = [];
  function sendNext() {
    if (waiting.length && state.authorized && !actions.admissionBlocked()) {
      dispatch(...waiting.shift());
    }
  }
  return {
    add(kind, body) {
      waiting.push([kind, body]);
      sendNext();
    },
    update() {
      // simcord may be in the middle of drawing, or of finishing the last action.
      if (waiting.length) setTimeout(sendNext);
    },
  };
}

/** A line under the toolbar that shows any lasting fault, or else what `say` was just given. */
function addNotice({ state, ui }) {
  const line = element("p", { id: "demo-notice", role: "alert", hidden: true });
  ui.toolbar.after(line);
  let briefMessage = "";
  let timer;

  function text() {
    if (state.closed || state.diagnostics.some(({ code }) => WRONG_ADDRESS.includes(code))) {
      return "This address is old or incomplete. Open the whole one that the demo printed.";
    }
    if (state.transport.state === "error") return "The demo has stopped, or is not answering.";
    if (state.transport.state === "uncertain") return "The demo did not answer. Reload this page.";
    if (state.lastAction?.rejected && !state.pendingAction) return "That did not go through.";
    return briefMessage;
  }
  function update() {
    if (line.textContent !== text()) line.textContent = text();
    line.hidden = !line.textContent;
  }
  function say(message) {
    briefMessage = message;
    update();
    clearTimeout(timer);
    if (message) timer = setTimeout(say, 8000, "");
  }
  return { say, update };
}

/**
 * A button for each place, with the threads in a row of their own. The bot's links lead to them
 * too, and a reload comes back to one.
 */
function addPlaces(page, outbox) {
  const { state, ui } = page;
  const bar = element("nav", { id: "demo-places", ariaLabel: "Places" });
  const threads = element("nav", { id: "demo-threads", ariaLabel: "Threads" });
  ui.toolbar.prepend(bar);
  ui.toolbar.after(threads);
  const goTo = (place, player = state.viewerId ?? sessionStorage.player) =>
    outbox.add("viewer", { viewer_id: player, place });
  const buttons = new Map();

  function addButton({ name, thread }) {
    const textContent = thread ?? (name === DM ? "DMs" : `#${name}`);
    const button = element("button", { name, textContent, onclick: () => goTo(name) });
    buttons.set(name, button);
    if (thread) threads.prepend(button);
    else bar.append(button);
  }

  /** The name of the place that a click leads to, if it is on a link, a mention or a thread. */
  function destination(target) {
    const places = state.snapshot?.places ?? [];
    const withId = (id) => places.find((place) => place.id === id)?.name;
    const link = target.closest("a[href^='https://discord.com/channels/']");
    if (link) return withId(link.pathname.split("/")[3]) ?? DM;
    // A thread has the id of the message that it starts from.
    if (target.closest(".thread-summary")) {
      return withId(target.closest("[data-message-id]").dataset.messageId);
    }
    return withId(target.closest(".mention")?.dataset.id);
  }

  document.addEventListener("click", (event) => {
    const place = destination(event.target);
    if (!place) return;
    event.preventDefault();
    goTo(place);
  });

  return {
    update() {
      const place = currentPlace(page);
      if (!place) return;
      const isFirstDrawing = !buttons.size;
      state.snapshot.places.filter(({ name }) => !buttons.has(name)).forEach(addButton);
      if (isFirstDrawing && buttons.has(sessionStorage.place)) {
        goTo(sessionStorage.place, sessionStorage.player);
      }
      for (const [name, button] of buttons) button.ariaCurrent = String(name === place);
      Object.assign(sessionStorage, { place, player: state.snapshot.viewerId });
    },
  };
}

/** Empty the message box, and return what was typed in it. */
function takeTyped(ui) {
  const typed = ui.composer.value;
  ui.composer.value = "";
  ui.composer.dispatchEvent(new Event("input"));
  return typed;
}

/** Ways to send a picture, with what is typed as its caption: a button, pasting, dropping, and in
 * a DM the sample. */
function addUploads(page, outbox, notice) {
  const { ui } = page;
  function send(files) {
    const megabytes = files.reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
    if (files.length > MOST_FILES || megabytes > LARGEST_UPLOAD_MB) {
      notice.say(`The demo takes up to ${MOST_FILES} files, and ${LARGEST_UPLOAD_MB} MB in all.`);
      return;
    }
    if (currentPlace(page) !== DM) notice.say("Wordhive reads pictures in DMs, not in channels.");
    outbox.add("send_message", { content: takeTyped(ui), values: { files } });
  }
  function sendFrom(event, transfer) {
    if (!transfer.files.length) return;
    event.preventDefault();
    send([...transfer.files]);
  }

  const picker = element("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    if (picker.files.length) send([...picker.files]);
    picker.value = "";
  };
  const attach = element("button", {
    id: "demo-attach",
    type: "button",
    textContent: "+",
    ariaLabel: "Attach a picture",
    onclick: () => picker.click(),
  });
  const sample = element("button", {
    id: "demo-sample",
    textContent: "Send a sample screenshot",
    hidden: true,
    onclick: () => outbox.add("send_message", { content: takeTyped(ui), values: {} }),
  });
  ui.composer.before(attach);
  ui.composerForm.before(picker, sample);
  ui.composer.addEventListener("paste", (event) => sendFrom(event, event.clipboardData));
  ui.timeline.addEventListener("dragover", (event) => event.preventDefault());
  ui.timeline.addEventListener("drop", (event) => sendFrom(event, event.dataTransfer));

  return {
    update() {
      sample.hidden = currentPlace(page) !== DM;
    },
  };
}

/** Empty the box as soon as a message is sent, so that the next word can be typed at once. */
function sendTypingThrough({ ui, composer }, outbox) {
  function onSubmit(event) {
    const { editTargetId, replyToId } = composer.report();
    const isCommand = composer.input() !== ui.composer;
    if (event.target !== ui.composerForm || isCommand || editTargetId) return;
    event.preventDefault();
    event.stopPropagation();
    if (!ui.composer.value.trim()) return;
    const content = takeTyped(ui);
    composer.cancelMode();
    outbox.add("send_message", { content, reply_to_id: replyToId });
  }
  document.addEventListener("submit", onSubmit, { capture: true });
}

/** Write each countdown's text again. Drawing its whole message would disturb a press on it. */
function updateCountdowns() {
  const format = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const units = Object.entries({ week: 604800, day: 86400, hour: 3600, minute: 60 });
  for (const time of document.querySelectorAll("[data-counts-to]")) {
    const seconds = (time.dataset.countsTo - Date.now()) / 1000;
    const [unit, length] = units.find(([, length]) => Math.abs(seconds) >= length) ?? ["second", 1];
    const text = format.format(Math.round(seconds / length), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}
