/** A live table that has a view, with what its screen needs beside it. */
type Table = import("../client.js").LiveTable & { view: Api.TableView; decks: Api.DeckLine[]; blocked: Set<string> };
