// One table, live: its view, its story and its notes.

import { DealtError } from "../errors.js";
import { Remote, RemoteList } from "../remote.js";
import { nameAt, outcome, questions } from "./cards.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @import { Answer, Body, Method } from "../routes.js" */
/** @typedef {`/v1/tables/${string}`} TablePath */
/** @template {string} Action @typedef {`${TablePath}/cards/${string}/${Action}`} CardPath */
/**
 * @typedef {object} TableEvents
 * @property {Api.TableView} view
 * @property {void} removed The host has removed the player.
 */

const TICK_MS = 20_000;
/** An idle Lambda stays warm for longer than this. */
const WARM_MS = 4 * 60_000;
const MOST_SEEN = 50;

/** @extends {Remote<Api.TableView, TableEvents>} */
export class LiveTable extends Remote {
  id;
  /** @type {TablePath} */
  path;
  /** What happened and what was said, newest first. @type {RemoteList<`${TablePath}/timeline`>} */
  story;
  /** The highest version that a frame on this socket has told of. */
  #announced = 0;
  /** The version of the table when the story was last asked for, once that is known. @type {number | undefined} */
  #told;
  #wokenAt = -Infinity;
  /** @type {Map<string, RemoteList<CardPath<"notes">>>} */
  #threads = new Map();

  /** It does nothing until it is watched. @param {DealtClient} client @param {string} id */
  constructor(client, id) {
    /** @type {TablePath} */
    const path = `/v1/tables/${encodeURIComponent(id)}`;
    super(client, () => client.get(path), `table/${id}`);
    this.id = id;
    this.path = path;
    this.story = new RemoteList(client, `${path}/timeline`);
    this.story.on("change", () => this.changed());
    this.on("value", (view) => this.#react(view));
  }

  /** The newest that is known, which at first may be the one last seen. */
  get view() {
    return this.value ?? null;
  }

  get hosting() {
    return this.value !== undefined && this.value.host === this.value.me;
  }

  get muted() {
    return Boolean(this.client.me?.muted_tables.includes(this.id));
  }

  /** The player's own seat, by default. @param {string | null} [id] */
  seat(id = this.value?.me) {
    return this.value?.players.find((player) => player.id === id);
  }

  /** Ready to go in a sentence, and told from a namesake's. @param {string | null} [id] */
  name(id) {
    return nameAt(this.view, id);
  }

  /** A served card. @param {string | null} [id] */
  card(id) {
    return this.value?.cards.find((card) => card.id === id);
  }

  /** @param {string} id */
  hasBlocked(id) {
    return Boolean(this.client.blocks.value?.some((player) => player.id === id));
  }

  /**
   * A route under this table, such as `("POST", "/start")`.
   * @template {Method} M
   * @template {string} P
   * @param {M} method
   * @param {P} path
   * @param {Body<M, `${TablePath}${P}`>} body
   * @returns {Promise<Answer<M, `${TablePath}${P}`>>}
   */
  request(method, path, ...body) {
    return this.#request(method, path, body[0]);
  }

  /**
   * One of the card's `actions`, or "serve" with `{ to }`.
   * @template {string} Action
   * @param {{ id: string }} card
   * @param {Action} action
   * @param {Body<"POST", CardPath<Action>>} body
   * @returns {Promise<Api.TableView>}
   */
  play(card, action, ...body) {
    return this.#request("POST", `/cards/${card.id}/${action}`, body[0]);
  }

  /**
   * Plays, and resolves to the sentence that tells the player what came of it.
   * @template {string} Action
   * @param {{ id: string }} card
   * @param {Action} action
   * @param {Body<"POST", CardPath<Action>>} body
   */
  async act(card, action, ...body) {
    const before = this.view;
    return outcome(before, await this.play(card, action, ...body), card.id, action, /** @type {any} */ (body[0]));
  }

  /** One card's notes, newest first. Watch it while they show. @param {{ id: string }} card */
  thread({ id }) {
    let thread = this.#threads.get(id);
    if (!thread) {
      thread = new RemoteList(this.client, `${this.path}/cards/${id}/notes`);
      thread.on("change", () => this.changed());
      this.#threads.set(id, thread);
    }
    return thread;
  }

  /** Those of its `thread` that have been fetched, oldest first. @param {{ id: string }} card */
  notes(card) {
    return [...(this.thread(card).value?.items ?? [])].reverse();
  }

  /** @param {{ id: string }} card @param {{ text: string } | { emoji: string }} said */
  async say(card, said) {
    await this.client.post(`${this.path}/cards/${card.id}/notes`, said);
    await this.#talked();
  }

  /** Gives a card an emoji, or takes back the one that the player gave. Its `thread` must be watched. @param {{ id: string }} card @param {string} emoji */
  react(card, emoji) {
    const given = this.notes(card).find((note) => note.emoji === emoji && note.actor === this.value?.me);
    return given ? this.deleteNote(given.id) : this.say(card, { emoji });
  }

  /** @param {string} id */
  async deleteNote(id) {
    await this.client.delete(`${this.path}/notes/${id}`);
    await this.#talked();
  }

  /** Other players' notes that have come since `markNotesSeen`, newest first. */
  get unseenNotes() {
    const last = new Map(this.client.preferences.get("seen")).get(this.id) ?? "";
    return (this.story.value?.items ?? []).filter(
      ({ id, kind, actor }) => kind === "note" && actor !== this.value?.me && id > last,
    );
  }

  markNotesSeen() {
    const [newest] = this.unseenNotes;
    if (!newest) return;
    const { preferences } = this.client;
    const others = preferences.get("seen").filter(([id]) => id !== this.id);
    preferences.set("seen", [...others.slice(1 - MOST_SEEN), [this.id, newest.id]]);
    this.changed();
  }

  /** @protected @override */
  follow() {
    const { client } = this;
    this.timers.repeat("tick", TICK_MS, () => this.changed()); // the times left
    client.blocks.refresh();
    if (this.value) this.#followStory(this.value);
    return [
      ...super.follow(),
      client.on("online", () => (this.#announced = 0)),
      client.on("frame", (frame) => {
        if (frame.type !== "table" || frame.id !== this.id) return;
        this.#announced = Math.max(this.#announced, frame.version);
        this.#catchUp();
      }),
      client.on(
        "notice",
        ({ kind, table }) => kind === "removed" && table === this.id && this.emit("removed", undefined),
      ),
      client.on("player", () => this.changed()),
      client.blocks.on("change", () => this.changed()),
      () => [this.story, ...this.#threads.values()].forEach((list) => list.close()),
    ];
  }

  /** An ended table asks nothing of the player. @protected @override @param {Api.TableView} view */
  toKeep(view) {
    return view.status === "ended" ? undefined : view;
  }

  /** @param {Method} method @param {string} path @param {unknown} body @returns {Promise<any>} */
  async #request(method, path, body) {
    const send = /** @type {(...parts: unknown[]) => Promise<any>} */ (this.client.request.bind(this.client));
    const held = this.value;
    this.client.attend();
    try {
      const answer = await send(method, this.path + path, body);
      if (answer?.id === this.id && "version" in answer) (this.set(answer, held), this.#catchUp());
      return answer;
    } catch (error) {
      // The rules said no, so the screen was behind.
      if (error instanceof DealtError && error.status === 409) this.refresh();
      throw error;
    }
  }

  #refreshThreads() {
    return Promise.all([...this.#threads.values()].map((thread) => thread.watched && thread.refresh()));
  }

  /** The new view brings the story after it. */
  #talked() {
    return Promise.all([this.refresh(), this.#refreshThreads()]);
  }

  #catchUp() {
    if (this.#announced > (this.fromKept ? 0 : (this.value?.version ?? 0))) this.refresh();
  }

  /** What a new view sets off. @param {Api.TableView} view */
  #react(view) {
    if (!this.watched) return;
    this.#followStory(view);
    this.#wakeCards(view);
    // The bot is a deadline: it moves when somebody looks.
    const wait = view.bot_moves_at && Math.max(this.client.until(view.bot_moves_at), 0) + 100;
    if (wait) this.timers.start("bot", wait, () => this.refresh());
    else this.timers.stop("bot");
    // A nudge becomes possible, and an undo impossible, with no change to the table.
    const times = view.cards.flatMap(({ nudge_at, undo_until }) => [nudge_at, undo_until]);
    const soonest = Math.min(...times.map((time) => this.client.until(time)).filter((ms) => ms > 0));
    if (soonest < Infinity) this.timers.start("offers", soonest + 100, () => this.refresh());
    this.emit("view", view);
  }

  /** @param {Api.TableView} view */
  #followStory({ status, version }) {
    if (status === "lobby") return;
    if (!this.story.watched) this.story.watch();
    else if (version !== this.#told) (this.story.refresh(), this.#refreshThreads());
    this.#told = version;
  }

  /** Answers go to a function of their own. Asking it for the card starts it while the player reads. @param {Api.TableView} view */
  #wakeCards(view) {
    const [card] = questions(view);
    if (!card || !this.client.inFront || Date.now() - this.#wokenAt < WARM_MS) return;
    this.#wokenAt = Date.now();
    this.client.get(`${this.path}/cards/${card.id}`).catch(() => {}); // the answer will wake it instead
  }
}
