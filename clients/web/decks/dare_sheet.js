// The sheet in which one dare is written, changed or removed: in the editor, and in a preview.

import { levels } from "../dealt/levels.js";
import { characters, t } from "../sdk.js";
import { dropDraft, forgetChoices } from "../ui/drafts.js";
import { refusal } from "../ui/feedback.js";
import { choice, field, form, submit } from "../ui/forms.js";
import { sheet } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";
import { LONGEST, MOST, folded, keyOf } from "./dares.js";

/** @typedef {{ text: string, intensity?: Api.Intensity | null }} Worded */

/** @param {string} typed @param {Worded[]} dares @param {Worded} [was] */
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

/**
 * A dare that is not yet among `dares` has no `remove`, and `start` is only what the sheet opens with.
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.draft
 * @param {Worded[]} options.dares
 * @param {Worded} options.start
 * @param {(now: import("./changes.js").Dare) => unknown} options.keep
 * @param {[label: string, does: () => unknown]} [options.remove]
 */
export function dareSheet({ title, draft, dares, start, keep, remove }) {
  return sheet(title, (close) => {
    /** @param {Fields} fields */
    function send({ text, intensity }) {
      keep({ text: checked(text, dares, remove && start), intensity });
      close();
    }
    return [
      form(
        draft,
        send,
        field(t("decks.theDare"), "text", { tag: "textarea", rows: 4, value: start.text, autofocus: !start.text }),
        choice(t("decks.intensity"), "intensity", levels(), start.intensity ?? undefined),
        submit(remove ? t("decks.done") : t("decks.add")),
      ),
      // It needs no confirmation, since it can be undone.
      remove && button(remove[0], () => (remove[1](), dropDraft(draft), close()), ".danger"),
    ];
  }).finally(() => forgetChoices(draft));
}
