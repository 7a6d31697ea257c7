// The intensities, drawn.

import { INTENSITIES, levelName } from "../sdk.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** The options of a `choice` of intensity. @returns {[string, Child][]} */
export const levels = () => INTENSITIES.map((level) => [level, [h(`i.pip.${level}`, icon(level)), levelName(level)]]);

export const fan = () =>
  h(
    ".fan",
    INTENSITIES.map((level) => h(`i.${level}`, icon(level))),
  );
