// The sheet in which one dare is written, changed or deleted.

import { levels } from "../dealt/levels.js";
import { dropDraft, forgetChoices } from "../ui/drafts.js";
import { refusal, speak } from "../ui/feedback.js";
import { choice, field, form, submit } from "../ui/forms.js";
import { sheet } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { amend, bare, isSame } from "./changes.js";
import { LONGEST, MOST, characters, folded, keyOf } from "./dares.js";

/** @import { Dare, Edit } from "./changes.js" */

/** The next dare is most often of the same level as the last. @type {Api.Intensity} */
let lastLevel = "suave";

/** @param {string} deck @param {Edit} edit */
const record = (deck, edit) => amend(deck, (changes) => ({ ...changes, edits: [...changes.edits, edit] }));

/** @param {string} typed @param {Dare[]} dares @param {Dare} [was] */
function checked(typed, dares, was) {
  const text = typed.trim();
  if (text === was?.text) return text;
  const over = characters(text).length - LONGEST;
  const key = folded(text);
  if (!text) throw refusal(t("decks.blank"), "text");
  if (over > 0) throw refusal(t("decks.tooLong", { count: over }), "text");
  if (key !== (was && keyOf(was)) && dares.some((dare) => keyOf(dare) === key))
    throw refusal(t("decks.repeated"), "text");
  if (!was && dares.length >= MOST) throw refusal(t("decks.full", { most: MOST }));
  return text;
}

/** @param {string} deck @param {Dare[]} dares @param {Dare} [was] none for a new dare */
export function editDare(deck, dares, was) {
  const draft = `dare ${deck} ${was?.text ?? ""}`;
  const title = was ? t("decks.editDare") : t("decks.addDare");
  return sheet(title, (close) => {
    /** @param {Fields} fields */
    function keep({ text, intensity }) {
      const now = { text: checked(text, dares, was), intensity };
      if (!isSame(now, was)) record(deck, { was: was && bare(was), now });
      if (!was) lastLevel = intensity;
      close();
    }
    // It needs no confirmation: the editor's Undo brings it back.
    function remove() {
      record(deck, { was: was && bare(was) });
      dropDraft(draft);
      close();
      speak(t("decks.dareDeleted"));
    }
    return [
      form(
        draft,
        keep,
        field(t("decks.theDare"), "text", { tag: "textarea", rows: 4, value: was?.text, autofocus: !was }),
        choice(t("decks.intensity"), "intensity", levels(), was?.intensity ?? lastLevel),
        submit(was ? t("decks.done") : t("decks.add")),
      ),
      was && button(t("decks.deleteDare"), remove, ".danger"),
    ];
  }).finally(() => forgetChoices(draft));
}
