// Importing: choose a file or paste a list, see what the server reads in it, and only then store it.

import { go } from "../navigation.js";
import { Remote } from "../remote.js";
import { DealtError, characters, isPassing, t } from "../sdk.js";
import { client } from "../session.js";
import { playerCell } from "../store.js";
import { h } from "../ui/dom.js";
import { draftOf, dropDraft, keepInDraft } from "../ui/drafts.js";
import { explain, toast } from "../ui/feedback.js";
import { field, submit } from "../ui/forms.js";
import { bar, link, note } from "../ui/widgets.js";
import { LONGEST_NAME } from "./dares.js";
import { previewer } from "./preview.js";
import { alreadyMade } from "./saving.js";

/** @import { Contents } from "./saving.js" */
/** @typedef {{ bytes: BufferSource, name: string, pasted?: boolean, asked: Record<string, string> }} Upload */

const MOST_BYTES = 3 * 1024 * 1024;
const PASTED = "pasted dares";
const PREVIEW = "#/decks/import/preview";

/** The bytes are copied at once: a browser cannot read a chosen file again once it has changed. */
const upload = playerCell(/** @type {Upload | null} */ (null));

/** @param {unknown} error */
const isRefusal = (error) => error instanceof DealtError && !isPassing(error);

/** @param {Omit<Upload, "asked">} chosen */
function preview(chosen) {
  upload.value = { ...chosen, asked: {} };
  go(PREVIEW);
}

/** @param {Event} event */
async function fromFile({ target }) {
  const input = /** @type {HTMLInputElement} */ (target);
  const file = input.files?.[0];
  if (!file) return;
  // One byte past the limit is enough for the server to say that it is too large.
  const bytes = await file.slice(0, MOST_BYTES + 1).arrayBuffer();
  preview({
    bytes,
    name: characters(file.name.replace(/\.\w+$/, ""))
      .slice(0, LONGEST_NAME)
      .join(""),
  });
}

/** The text outlives its preview, so that going back finds it there to be corrected. */
function pasting() {
  /** @param {Event} event */
  const oninput = ({ target }) => keepInDraft(PASTED, "text", /** @type {HTMLTextAreaElement} */ (target).value, true);
  const onsubmit = () => preview({ bytes: new TextEncoder().encode(draftOf(PASTED).text), name: "", pasted: true });
  return h(
    "form",
    { onsubmit },
    field(t("decks.orPaste"), "text", { tag: "textarea", rows: 7, value: draftOf(PASTED).text, oninput }),
    note(t("decks.pasteHint")),
    submit(t("decks.preview"), ""),
  );
}

const choosing = () => [
  bar(t("decks.import"), null, "#/decks"),
  h("p", t("decks.importIntro")),
  h("label.button.main.chooser", t("decks.chooseFile"), h("input", { type: "file", onchange: fromFile })),
  note(t("decks.formats")),
  pasting(),
];

/** @param {ScreenContext} context */
export function importScreen({ show, rest }) {
  if (!rest.length) return show(choosing);
  const chosen = upload.value;
  if (!chosen) return go("#/decks/import", "replaceState"); // after a reload

  const reading = new Remote(
    () =>
      /** @type {Promise<Api.ImportPreview>} */ (
        client.post(`/v1/decks/import?${new URLSearchParams({ preview: "true", ...chosen.asked })}`, chosen.bytes)
      ),
  );
  /** @param {Record<string, string>} asked */
  const readWith = (asked) => ((chosen.asked = asked), reading.reset(), reading.refresh());
  /** A choice that the file does not fit is taken back, or the preview would go, and its edits too. @param {Record<string, string>} asked */
  const askAgain = async (asked) => {
    const before = chosen.asked;
    await readWith({ ...before, ...asked });
    if (!isRefusal(reading.error)) return;
    toast(t("decks.notThatWay"));
    await readWith(before);
  };
  /** The last save that got no answer. @type {Contents | undefined} */
  let tried;
  /** The deck that such a save turned out to have made. @type {string | undefined} */
  let made;
  /** @param {Contents & { audience: Api.Audience }} deck */
  async function store(deck) {
    made ??= tried && (await alreadyMade(tried));
    tried = deck;
    const { id } = await (made ? client.put(`/v1/decks/${made}`, deck) : client.post("/v1/decks", deck));
    if (chosen?.pasted) dropDraft(PASTED);
    upload.value = null;
    toast(t("decks.saved"));
    if (location.hash === PREVIEW) go(`#/decks/${id}`, "replaceState");
  }
  const draw = previewer(chosen.name, askAgain, store);

  /** A file that cannot be read at all: asking again would not help. @param {unknown} error */
  const unreadable = (error) => [
    h("p.banner", { role: "alert" }, explain(error)),
    link(t("decks.chooseAgain"), "#/decks/import"),
  ];
  reading.refresh();
  show(() => {
    const { error } = reading;
    const body = isRefusal(error) ? unreadable(error) : reading.draw(draw);
    return [bar(t("decks.previewTitle"), null, "#/decks/import"), body];
  });
}
