// Notices as they come, on whichever screen.

import { signal } from "../crapette/effects.js";
import { go, hashOf, whereabouts } from "../navigation.js";
import { followNotices } from "../sdk.js";
import { client } from "../session.js";
import { toast } from "../ui/feedback.js";

export const showNotices = () =>
  followNotices(client, ({ text, title, destination, notice }) => {
    const there = destination && hashOf(destination);
    if ("match" in notice) {
      if (there !== location.hash) (toast(text, `/${there}`), signal("found"));
      return;
    }
    if (document.querySelector(".at-match .board, .at-inbox")) return;
    if (there && notice.kind === "admitted" && document.querySelector(".at-home") && !document.querySelector("dialog"))
      go(there);
    if ("table" in notice && whereabouts().id === notice.table) toast(text);
    else toast(title ? `${title}: ${text}` : text, there ? `/${there}` : undefined);
  });
