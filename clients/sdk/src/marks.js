// Marks as SVG paths on a 24-unit grid, to fill or to stroke. Suits are drawn too, since phones turn their characters into emoji.

/** @type {Record<string, string>} */
export const SOLID_MARKS = {
  suave:
    "M21 3C10 3 4 7 4 14c0 1.3.3 2.4.8 3.4C7 13 10.5 10 15 8.5 9 12 5 16.5 3.5 22h2l1-2.6C8 20.5 9.5 21 11 21c7 0 10-7 10-18z",
  picante:
    "M19 1.5 21 2c0 2-.7 3.3-2 4.3 1.5 1 2.2 2.7 1.8 5C19.5 19 10 24 2 20.5c6.5-1 9-5 10.5-11C13.2 6.7 15 5.4 17 5.6c1.3-.9 2-2 2-4.1z",
  intenso: "M15 1 4 14h6.5L9 23l11-13h-6.5z",
  infernal:
    "M12 1c1 5 8 7 8 14a8 8 0 0 1-5.5 7.6C17 19 13 17 12 13c-1 4-5 6-2.5 9.6A8 8 0 0 1 4 15c0-3 1.5-5 3-7 .3 1.5 1 2.5 2 3 0-4 1-7 3-10z",
  S: "M12 1C9 6 2 9 2 14a5 5 0 0 0 9 3c0 3-1 5-3 6h8c-2-1-3-3-3-6a5 5 0 0 0 9-3c0-5-7-8-10-13z",
  H: "M12 23C9 18 1.5 14 1.5 8A5.5 5.5 0 0 1 12 6a5.5 5.5 0 0 1 10.5 2c0 6-7.5 10-10.5 15z",
  D: "M12 0q4 7 9 12-5 5-9 12-4-7-9-12 5-5 9-12z",
  C: "M8 9.3a5 5 0 1 1 8 0 5 5 0 1 1-3 7.7c0 3 1 5 3 6H8c2-1 3-3 3-6a5 5 0 1 1-3-7.7z",
  crown: "M1 6l6 5 5-8 5 8 6-5-3 12H4zM4 20h16v2H4z",
};

/** @type {Record<string, string>} */
export const LINE_MARKS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  done: "M4 13l5 5L20 7",
  plus: "M12 5v14M5 12h14",
  counter: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  shield: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  serve: "M21 3 3 10l8 3 3 8zM11 13l4-4",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  more: "M4 7h16M4 12h16M4 17h16",
  me: "M4 21c0-8 16-8 16 0M12 3a4 4 0 1 0 .01 0",
  hand: "M9 3h11v15H9zM5 6.5V21h11",
  talk: "M4 5h16v11h-9l-5 4v-4H4z",
  bell: "M5 17c2-2 1-13 7-13s5 11 7 13zM10.5 21h3",
  muted: "M5 17c2-2 1-13 7-13s5 11 7 13zM10.5 21h3M3 3l18 18",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .01 0",
  rules: "M8 8c0-5 8-5 8 0 0 3-4 3-4 7M12 20v.1",
  friends: "M12 3a9 9 0 1 0 .01 0M8 14c2 3 6 3 8 0M9 9.5v.1M15 9.5v.1",
  house: "M3 11l9-8 9 8M6 10v10h12V10M12 20v-5",
  family: "M2 21c0-8 12-8 12 0M8 4a3.5 3.5 0 1 0 .01 0M17 17c3-1 5 1 5 4M18 9a2 2 0 1 0 .01 0",
  suitcase: "M3 8h18v12H3zM9 8V4h6v4M8 12v4M16 12v4",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.4-5.7-3.4-5.7 3.4 1.5-6.4L3 9.6 9.3 9z",
  inbox: "M4 18h16l-2-3v-5a6 6 0 0 0-12 0v5zM10 21.500h4",
};

/** The mark of each built-in deck. @type {Record<string, string>} */
export const DECK_MARKS = {
  amigos: "friends",
  pareja: "H",
  piso: "house",
  familia: "family",
  viaje: "suitcase",
  fiesta: "star",
};
