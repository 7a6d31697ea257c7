// Generated from client.js by `make contract`. Do not edit.

/** Whether a card is one rank above or below a pile's top. King and ace are neighbours. @param {Card} card @param {Card | null} top */
export function fits(card: Card, top: Card | null): boolean;
export class DealtError extends Error {
    /** @param {{ code: string, status?: number, detail?: string, field?: string }} problem @param {number} [retryAfter] */
    constructor({ code, status, detail, field }: {
        code: string;
        status?: number;
        detail?: string;
        field?: string;
    }, retryAfter?: number);
    /** One of the API's codes, or "network" when the API gave no answer. */
    code: string;
    status: number;
    /** In the player's language. Empty for "network". */
    detail: string;
    field: string | undefined;
    /** In seconds. */
    retryAfter: number | undefined;
}
/** @extends {Emitter<ClientEvents>} */
export class DealtClient extends Emitter<ClientEvents> {
    /** @param {ClientOptions} options */
    constructor(options: ClientOptions);
    /** Whether the socket is open. */
    online: boolean;
    locale: string | undefined;
    /** It takes effect with the next socket. */
    matchNotices: boolean | undefined;
    get signedIn(): boolean;
    /** The server's clock in epoch milliseconds, as of the latest view. */
    now(): number;
    /** Takes up the stored token. Null if there is none; rejects with a 401 if it has ended. @returns {Promise<Player | null>} */
    restore(): Promise<Player | null>;
    /** @param {PlayerFields} fields */
    signUp(fields: PlayerFields): Promise<{
        id: string;
        name: string;
        locale: Api.components["schemas"]["Locale"];
        time_zone: string;
        limit: Api.components["schemas"]["Intensity"];
        adult: boolean;
        email: string | null;
        summaries: boolean;
        card_mail: boolean;
        show_unreachable: boolean;
        quiet_hours: Api.components["schemas"]["QuietHours"];
        muted_tables: string[];
        terms_version: string | null;
    }>;
    /** With the code that `post("/v1/sign-in", { email })` mails. @param {string} email @param {string} code */
    signIn(email: string, code: string): Promise<{
        id: string;
        name: string;
        locale: Api.components["schemas"]["Locale"];
        time_zone: string;
        limit: Api.components["schemas"]["Intensity"];
        adult: boolean;
        email: string | null;
        summaries: boolean;
        card_mail: boolean;
        show_unreachable: boolean;
        quiet_hours: Api.components["schemas"]["QuietHours"];
        muted_tables: string[];
        terms_version: string | null;
    }>;
    signOut(): Promise<void>;
    deleteAccount(): Promise<void>;
    /** @template [T=unknown] @param {string} path @returns {Promise<T>} */
    get<T = unknown>(path: string): Promise<T>;
    /** @template [T=unknown] @param {string} path @param {object} [body] @returns {Promise<T>} */
    post<T = unknown>(path: string, body?: object): Promise<T>;
    /** The items of every page of a list. @template [T=unknown] @param {string} path @returns {Promise<T[]>} */
    list<T = unknown>(path: string): Promise<T[]>;
    /** Follows a route's `cursor`, to its end or for `most` pages. @template [T=unknown] @param {string} path @returns {Promise<T[]>} */
    pages<T = unknown>(path: string, most?: number): Promise<T[]>;
    /**
     * Any route. Bytes are sent as they are, and other bodies as JSON. A lost answer or a 5xx is
     * tried four times in all, under one Idempotency-Key. Rejects with a DealtError.
     * @template [T=unknown]
     * @param {Method} method
     * @param {string} path
     * @param {object} [body]
     * @returns {Promise<T>}
     */
    request<T = unknown>(method: Method, path: string, body?: object): Promise<T>;
    /** Keeps a socket open. Call it again on coming to the foreground, to skip any back-off. */
    connect(): void;
    /** Swaps the socket for a new one. A match that it was attached to is paused. */
    reconnect(): void;
    disconnect(): void;
    /** Does nothing while offline. @param {{ action: string, [field: string]: unknown }} frame */
    send(frame: {
        action: string;
        [field: string]: unknown;
    }): void;
    /** @param {string} id */
    table(id: string): LiveTable;
    /** @param {string} id @param {MatchOptions} [options] */
    match(id: string, options?: MatchOptions): LiveMatch;
    #private;
}
/** A table's view, fetched again whenever it changes and after each reconnection. @extends {Emitter<{ view: TableView, error: DealtError }>} */
export class LiveTable extends Emitter<{
    view: TableView;
    error: DealtError;
}> {
    /** @param {DealtClient} client @param {string} id */
    constructor(client: DealtClient, id: string);
    /** @type {TableView | null} */
    view: TableView | null;
    refresh(): Promise<void>;
    /**
     * A route under this table, such as `("POST", "/start")`. Null for a 204.
     * @param {Method} method
     * @param {string} path
     * @param {object} [body]
     * @returns {Promise<TableView | null>}
     */
    request(method: Method, path: string, body?: object): Promise<TableView | null>;
    close(): void;
    #private;
}
/** A seat at a match. It syncs after each reconnection and at each `wake_at`. @extends {Emitter<MatchEvents>} */
export class LiveMatch extends Emitter<MatchEvents> {
    /** @param {DealtClient} client @param {string} id @param {MatchOptions} [options] */
    constructor(client: DealtClient, id: string, { beats }?: MatchOptions);
    /** The newest view, with your unconfirmed plays made. Their rows' next cards are still null. @type {MatchView | null} */
    view: MatchView | null;
    /** True once a newer connection holds the seat, until `retake` or, with `beats`, until that one leaves. */
    replaced: boolean;
    /** What `quit` is still trying to tell the server. @type {"resign" | "decline" | null} */
    quitting: "resign" | "decline" | null;
    /** When the server last spoke of this match, on the clock of `DealtClient.now`. */
    heardAt: number;
    sync(): void;
    retake(): void;
    /** @param {"ready" | "claim" | "take" | "resign" | "sync"} action */
    send(action: "ready" | "claim" | "take" | "resign" | "sync"): void;
    /** The player has stopped looking. That pauses the match at once, or ends a search. */
    away(): void;
    back(): void;
    /**
     * Resigns, or declines, which before the first flip ends it with no winner. It is repeated until the
     * server has it, across a reconnection and after `close`.
     * @param {"resign" | "decline"} how
     */
    quit(how: "resign" | "decline"): void;
    /** Shows at once, and is sent until it stands or is refused. False if it cannot be played. @param {Card} card @param {number} pile */
    play(card: Card, pile: number): boolean;
    close(): void;
    #private;
}
export type Locale = Api.Locale;
export type Intensity = Api.Intensity;
export type Term = Api.Term;
export type PlayerFields = Api.NewPlayer;
export type Player = Api.Player;
export type NoticeKind = Api.NoticeKind;
export type Notice = Api.Notice;
export type MatchNotice = Api.MatchNotice;
export type HandCard = Api.HandCard;
export type TableCard = Api.TableCard;
export type TablePlayer = Api.TablePlayer;
export type Summary = Api.TableSummary;
export type Invite = Api.TableInvite;
export type TableView = Api.TableView;
export type Heap = Api.Heap;
export type MatchPlayer = Api.MatchPlayer;
export type MatchView = Api.MatchView;
export type Move = {
    card: Card;
    on: Card;
};
export type Frame = Api.MatchFrame | Api.TableFrame | Api.NoticeFrame | Api.ErrorFrame | Api.PongFrame;
export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
/**
 * RFC 3339, in UTC, on the server's clock.
 */
export type Time = string;
/**
 * A rank (`A 2 3 4 5 6 7 8 9 T J Q K`) and a suit (`S H D C`), such as "TD".
 */
export type Card = string;
/**
 * `localStorage` fits, and so does React Native's AsyncStorage.
 */
export type TokenStorage = {
    getItem: (key: string) => string | null | Promise<string | null>;
    setItem: (key: string, value: string) => unknown;
    removeItem: (key: string) => unknown;
};
export type ClientOptions = {
    /**
     * With no slash at its end.
     */
    baseUrl: string;
    /**
     * The language of errors until somebody is signed in.
     */
    locale?: string | undefined;
    /**
     * Asks for the `matchNotice` event.
     */
    matchNotices?: boolean | undefined;
    /**
     * Without it the token lasts as long as the client.
     */
    storage?: TokenStorage | undefined;
    /**
     * This and the next two default to the platform's own.
     */
    fetch?: ((url: string, init: any) => Promise<any>) | undefined;
    WebSocket?: (new (url: string) => any) | undefined;
    random?: (() => number) | undefined;
};
export type ClientEvents = {
    online: boolean;
    notice: Notice;
    /**
     * A friend has come, or offers a rematch.
     */
    matchNotice: MatchNotice;
    frame: Frame;
    /**
     * For a LiveMatch with `beats`, which answers it.
     */
    pulse: Api.HeardFrame | Api.ProbeFrame;
    /**
     * The token has ended, here or on the server, and has left the storage.
     */
    signedOut: void;
};
export type MatchEvents = {
    view: MatchView;
    /**
     * A play did not stand, and `view` has its card back.
     */
    refused: Move & {
        code: string;
        detail?: string;
    };
    error: DealtError;
};
export type MatchOptions = {
    /**
     * Promises the server a frame every few seconds, so that a silence pauses
     * the match, and takes part in the fair race. Call `away` and `back` as the player stops and starts looking.
     */
    beats?: boolean | undefined;
};
export type Listenable<Events> = Pick<Emitter<Events>, "on">;
export type Line = {
    dialling?: boolean;
    socket?: any;
    timer?: number;
    owed?: boolean;
};
/** @template Events */
declare class Emitter<Events> {
    /**
     * Returns the function that stops listening.
     * @template {keyof Events} E
     * @param {E} event
     * @param {(value: Events[E]) => void} listener
     * @returns {() => void}
     */
    on<E extends keyof Events>(event: E, listener: (value: Events[E]) => void): () => void;
    /** @template {keyof Events} E @param {E} event @param {Events[E]} value */
    emit<E extends keyof Events>(event: E, value: Events[E]): void;
    #private;
}
export {};
declare namespace Api {
export interface components {
    schemas: {
        /** @enum {string} */
        CardAction: "accept" | "counter" | "shield" | "refuse" | "veto" | "fulfil" | "nudge";
        /** @enum {string} */
        CardState: "waiting" | "pending" | "done" | "shielded" | "refused" | "vetoed" | "expired";
        ErrorFrame: {
            /** @constant */
            type: "error";
            /** @enum {string} */
            code: "too_late" | "not_playing" | "not_your_card" | "not_adjacent" | "cannot_claim" | "cannot_take" | "already_started" | "replaced" | "not_found" | "invalid" | "unauthorized" | "busy" | "newer_format" | "internal";
            /** @description In the player's language. */
            detail: string;
            /** @description The match's id. */
            match?: string;
            move?: components["schemas"]["Move"];
            /** @description With `invalid`: `moves.0.card`. */
            field?: string;
        };
        HandCard: {
            id: string;
            /** @description Null if it is above your limit, or has been withdrawn. */
            text: string | null;
            intensity: components["schemas"]["Intensity"];
            /** @description What you can do to it other than serve it. */
            actions: components["schemas"]["CardAction"][];
            /** @description Whom you can serve it to. One who has blocked you is listed, and refuses. */
            targets: string[];
            /** @description By each other seated player's id, the error code that serving would get. */
            why_not: {
                [key: string]: string;
            };
        };
        /** @description A row or a pile. */
        Heap: {
            /** @description Such as `TD`. Null if it is empty, or in the opponent's hand. */
            top: string | null;
            /** @description It counts the top card. */
            size: number;
        };
        HeardFrame: {
            /** @constant */
            type: "heard";
            /** @description The match's id. */
            match: string;
            version: number;
            /** Format: date-time */
            now: string;
            /** @description It replaces your view's. */
            wake_at: string | null;
            /** @description Each player's `round_trip_ms`, as it stands now. */
            round_trips_ms: (number | null)[];
            /** @description Opaque: send it back as it came. */
            probe: string;
        };
        /**
         * @description From mildest to boldest. Above `suave` is for adults.
         * @enum {string}
         */
        Intensity: "suave" | "picante" | "intenso" | "infernal";
        Knock: {
            id: string;
            name: string;
            /** @description What you can do to it now. An action that would change nothing is left out. */
            actions: components["schemas"]["PlayerAction"][];
            /** @description For each other action, the error code that it would get. */
            why_not: {
                [key: string]: string;
            };
        };
        /** @description How the round before ended. It is there until this round's first flip. */
        LastRound: {
            /** @description With `held_back`, the player who took the larger pile sat on a play. */
            how: components["schemas"]["RoundEnd"];
            /** @description Who took the smaller pile. Null if each took their own. */
            smaller_to: string | null;
        };
        /** @enum {string} */
        Locale: "es" | "en";
        /** @enum {string} */
        MatchFinish: "out" | "resigned" | "forfeit" | "abandoned";
        MatchFrame: {
            /** @constant */
            type: "match";
            match: components["schemas"]["MatchView"];
            /** @description Opaque: send it back as it came. */
            probe?: string;
        };
        MatchInvite: {
            code: string;
            link: string;
        };
        /** @description Something that happened in a match of Crapette. */
        MatchNotice: {
            id: string;
            kind: components["schemas"]["MatchNoticeKind"];
            match: string;
            actor: string | null;
            /** Format: date-time */
            at: string;
            read: boolean;
            text: string;
        };
        /** @enum {string} */
        MatchNoticeKind: "friend_arrived" | "rematch_offered";
        /** @enum {string} */
        MatchPhase: "waiting" | "flipping" | "playing" | "claiming" | "paused" | "finished";
        MatchPlayer: {
            id: string;
            name: string;
            /** @description How many cards it holds. */
            stock: number;
            ready: boolean;
            in_hand: boolean;
            /** @description False while they are away or silent. */
            connected: boolean;
            bot: boolean;
            /** @description A bot's level. Null for a person. */
            level: number | null;
            /** @description Always five. */
            rows: components["schemas"]["Heap"][];
            /** @description The median of their latest five. Null if it has not. */
            round_trip_ms?: number | null;
            /** @description How long they may be away before they forfeit. Null against a bot. */
            grace_ms?: number | null;
            /**
             * @description They have not come to this match, or have not accepted it.
             * @default false
             */
            awaited?: boolean;
        };
        /** @description A match as you may see it. */
        MatchView: {
            id: string;
            /** @description It only grows. Of two views, keep the higher. */
            version: number;
            round: number;
            /** @description Your place in `players`: 0 or 1. */
            seat: number;
            /**
             * Format: date-time
             * @description The server's clock. Measure deadlines against this, not against the phone's.
             */
            now: string;
            opponent: components["schemas"]["Opponent"];
            phase: components["schemas"]["MatchPhase"];
            /** @description When something next falls due. Send `sync` then. */
            wake_at: string | null;
            piles: components["schemas"]["Heap"][];
            /** @description Only one while the phase is `waiting`. */
            players: components["schemas"]["MatchPlayer"][];
            /** @description A player's id. Null until the end, and if the match was abandoned. */
            winner: string | null;
            reason: components["schemas"]["MatchFinish"] | null;
            /** @description The id of the match that followed this one. */
            rematch: string | null;
            /** @description For the one who invites. Null for anybody else, and once nobody can join. */
            invite: components["schemas"]["MatchInvite"] | null;
            /**
             * @description Whether the first flip has been made.
             * @default false
             */
            started?: boolean;
            /**
             * @description Show this view, and any refusal of a move, so much later than it came.
             * @default 0
             */
            hold_ms?: number;
            /** @description When the wait for an opponent, a flip, a call or a return runs out. */
            ends_at?: string | null;
            /** @description When a pause ends, once both are back. */
            resume_at?: string | null;
            last_round?: components["schemas"]["LastRound"] | null;
            /**
             * @description The search has found nobody in 20 seconds.
             * @default false
             */
            offer_bot?: boolean;
            /** @description After repeated no-shows, the search is not paired before this. */
            held_until?: string | null;
            /** @description Who asked for this rematch. Null from its first flip. */
            offered_by?: string | null;
            /**
             * @description Whether it is finished, and the other player came to it.
             * @default false
             */
            can_rematch?: boolean;
            /** @description Why it finished with no winner. */
            why?: components["schemas"]["MatchWhy"] | null;
            /** @description Who declined or withdrew. */
            ended_by?: string | null;
            /** @description Its opening, then its first flip, moved on by each pause. */
            began_at?: string | null;
            /** @description The playing time, once somebody is out of cards. */
            took_ms?: number | null;
            /** @description Send a frame about the match at least this often. Null if none is owed. */
            pace_ms?: number | null;
            /** @description When play stopped. */
            paused_at?: string | null;
            /** @description Who has been away during this pause. They stay listed until it ends. */
            paused_by?: string[];
        };
        /**
         * @description Why a match has no winner.
         * @enum {string}
         */
        MatchWhy: "withdrawn" | "declined" | "no_show" | "expired" | "left" | "both_away" | "idle";
        /** @description A card is a rank (`A 2 3 4 5 6 7 8 9 T J Q K`) and a suit (`S H D C`): `TD`. */
        Move: {
            /**
             * @description A face-up card of yours.
             * @enum {string}
             */
            card: "AS" | "2S" | "3S" | "4S" | "5S" | "6S" | "7S" | "8S" | "9S" | "TS" | "JS" | "QS" | "KS" | "AH" | "2H" | "3H" | "4H" | "5H" | "6H" | "7H" | "8H" | "9H" | "TH" | "JH" | "QH" | "KH" | "AD" | "2D" | "3D" | "4D" | "5D" | "6D" | "7D" | "8D" | "9D" | "TD" | "JD" | "QD" | "KD" | "AC" | "2C" | "3C" | "4C" | "5C" | "6C" | "7C" | "8C" | "9C" | "TC" | "JC" | "QC" | "KC";
            /**
             * @description The pile's top card, which it is to cover.
             * @enum {string}
             */
            on: "AS" | "2S" | "3S" | "4S" | "5S" | "6S" | "7S" | "8S" | "9S" | "TS" | "JS" | "QS" | "KS" | "AH" | "2H" | "3H" | "4H" | "5H" | "6H" | "7H" | "8H" | "9H" | "TH" | "JH" | "QH" | "KH" | "AD" | "2D" | "3D" | "4D" | "5D" | "6D" | "7D" | "8D" | "9D" | "TD" | "JD" | "QD" | "KD" | "AC" | "2C" | "3C" | "4C" | "5C" | "6C" | "7C" | "8C" | "9C" | "TC" | "JC" | "QC" | "KC";
        };
        NamedPlayer: {
            id: string;
            name: string;
        };
        NewPlayer: {
            /** @description 1 to 40 characters as people count them, one of them visible. */
            name: string;
            /** @description From `Accept-Language` if left out. */
            locale?: components["schemas"]["Locale"] | null;
            /** @description An IANA name: `Europe/Madrid`. */
            time_zone?: string | null;
            /** @description The limit that you sit down with. Above `suave` it needs `adult`. */
            limit?: components["schemas"]["Intensity"] | null;
            /** @description The player states that they are an adult. */
            adult?: boolean | null;
            /** @description The version of the terms that the player accepts. */
            terms_version?: string | null;
        };
        /** @description Something that happened at a table. */
        Notice: {
            /** @description The same in the inbox, on the socket and in a push. */
            id: string;
            kind: components["schemas"]["NoticeKind"];
            /** @description For `rematch`, the new table. */
            table: string;
            card: string | null;
            /** @description The player who did it. Null if the clock did. */
            actor: string | null;
            /** @description For `refused`, the card that you stole, if there was one to steal. */
            stolen: string | null;
            /** Format: date-time */
            at: string;
            read: boolean;
            /** @description Null if the table is gone, or you do not sit there. */
            table_name: string | null;
            /** @description One line in your language. It never holds a dare. */
            text: string;
        };
        NoticeFrame: {
            /** @constant */
            type: "notice";
            notice: components["schemas"]["Notice"];
        };
        /** @enum {string} */
        NoticeKind: "served" | "countered" | "reminder" | "accepted" | "shielded" | "refused" | "vetoed" | "auto_accepted" | "fulfilled" | "joined" | "left" | "knock" | "admitted" | "declined" | "removed" | "host_changed" | "started" | "extended" | "ended" | "rematch" | "invited" | "nudge" | "pending" | "last_call";
        /** @enum {string} */
        OnSilence: "accepts" | "expires";
        /** @enum {string} */
        Opponent: "friend" | "bot" | "anyone";
        /** @description Your own profile. */
        Player: {
            id: string;
            name: string;
            locale: components["schemas"]["Locale"];
            time_zone: string;
            /** @description The limit that you sit down with. */
            limit: components["schemas"]["Intensity"];
            adult: boolean;
            /** @description Only ever a confirmed address. */
            email: string | null;
            /** @description Whether each table's summary is mailed to you. */
            summaries: boolean;
            /** @description Whether a card or a deal is mailed to you when no push can reach you. */
            card_mail: boolean;
            /** @description Whether your tables are told when no push or mail can reach you. */
            show_unreachable: boolean;
            /** @description Pushes make no sound in them. In UTC, none until you set them. */
            quiet_hours: components["schemas"]["QuietHours"];
            muted_tables: string[];
            /** @description The last that you accepted. */
            terms_version: string | null;
        };
        /** @enum {string} */
        PlayerAction: "admit" | "decline" | "remove" | "host";
        PongFrame: {
            /** @constant */
            type: "pong";
        };
        ProbeFrame: {
            /** @constant */
            type: "probe";
            /** @description The match's id. */
            match: string;
            /** @description Opaque: send it back as it came. */
            probe: string;
        };
        /** @description Times of day as `HH:MM`, in the player's time zone. If they are equal, there are none. */
        QuietHours: {
            /** @default 23:00 */
            start?: string;
            /** @default 08:00 */
            end?: string;
        };
        /**
         * @description What decided who took the smaller pile (C10, C13).
         * @enum {string}
         */
        RoundEnd: "claimed" | "held_back" | "fewer_cards" | "level";
        /**
         * @description `arrange` changes what is dealt, and `rename` the name and who may invite. `note` writes on a served card that you can read. `sequel` is the route `again`.
         * @enum {string}
         */
        TableAction: "start" | "arrange" | "rename" | "new_invite" | "note" | "extend_day" | "extend_week" | "end" | "rematch" | "sequel" | "leave";
        TableCard: {
            id: string;
            /** @description Null if it is above your limit, or has been withdrawn. */
            text: string | null;
            intensity: components["schemas"]["Intensity"];
            state: components["schemas"]["CardState"];
            /** @description Who first served it. */
            served_by: string;
            /** @description Who sent it last, by a serve or a counter. */
            sender: string;
            /** @description Whom it waits for, or is pending for. */
            target: string;
            /** @description Null unless it waits. */
            answer_by: string | null;
            /** @description What becomes of it if nobody answers. Null unless it waits. */
            on_silence: components["schemas"]["OnSilence"] | null;
            /** Format: date-time */
            served_at: string;
            /** @description When it stopped waiting. */
            answered_at: string | null;
            /** @description When it stopped being pending. */
            closed_at: string | null;
            /** @description From when you can nudge it. Null unless you sent it and it is pending. */
            nudge_at: string | null;
            /** @description What you can do to it now. An action that would change nothing is left out. */
            actions: components["schemas"]["CardAction"][];
            /** @description For each other action, the error code that it would get. Empty for a card between two other players. */
            why_not: {
                [key: string]: string;
            };
        };
        TableFrame: {
            /** @constant */
            type: "table";
            id: string;
            version: number;
        };
        TableInvite: {
            code: string;
            link: string;
        };
        /** @description A seat, with its line of the scoreboard. */
        TablePlayer: {
            id: string;
            name: string;
            limit: components["schemas"]["Intensity"];
            /** @description False once they have left. */
            seated: boolean;
            hand_size: number;
            counters: number;
            shields: number;
            served: number;
            done: number;
            refused: number;
            bot: boolean;
            /** @description Their account is gone, and `name` is a stand-in. */
            deleted: boolean;
            /** @description The host has removed them for good. */
            removed: boolean;
            /** @description What you can do to it now. An action that would change nothing is left out. */
            actions: components["schemas"]["PlayerAction"][];
            /** @description For each other action, the error code that it would get. */
            why_not: {
                [key: string]: string;
            };
        };
        /** @enum {string} */
        TableStatus: "lobby" | "running" | "ended";
        /** @description Frozen at the end. It names all who tie, and nobody for a count of zero. */
        TableSummary: {
            /** @description Players' ids, as are the next two. */
            most_served: string[];
            most_done: string[];
            most_refused: string[];
            /** @description The ids of the cards left pending. */
            unfinished: string[];
            /** @description The ids of the cards that expired unanswered. */
            unanswered: string[];
        };
        /** @description A table as you may see it. */
        TableView: {
            id: string;
            name: string;
            status: components["schemas"]["TableStatus"];
            /** @description It only grows. Of two views, keep the higher. */
            version: number;
            deck: string;
            term: components["schemas"]["Term"];
            /** @description A player's id. */
            host: string;
            /** @description Your id. */
            me: string;
            /**
             * Format: date-time
             * @description The server's clock. Measure deadlines against this, not against the phone's.
             */
            now: string;
            /** @description Null in the lobby. */
            ends_at: string | null;
            /** @description For the one who invites. Null for anybody else, and once nobody can join. */
            invite: components["schemas"]["TableInvite"] | null;
            /** @description Who is waiting to be let in. Only the host sees them. */
            knocks: components["schemas"]["Knock"][];
            players: components["schemas"]["TablePlayer"][];
            /** @description Yours alone. */
            hand: components["schemas"]["HandCard"][];
            /** @description Every card served so far. */
            cards: components["schemas"]["TableCard"][];
            /** @description Null until the end. */
            summary: components["schemas"]["TableSummary"] | null;
            /** @description The id of the table that followed this one. */
            rematch: string | null;
            /** @description The id of the latest lobby that invited this table's players. */
            sequel: string | null;
            /** @description Who has yet to answer an invitation. Only the host sees them. */
            invited: components["schemas"]["NamedPlayer"][];
            /** @description Null unless the deck is built in. */
            deck_name: string | null;
            started_at: string | null;
            remote: boolean;
            /** @description Whether every player, and not only the host, gets `invite`. */
            shared_invite: boolean;
            practice: boolean;
            /** @description At a practice table, when to look again: looking makes the bot move. */
            bot_moves_at: string | null;
            /** @description The operator ended it: it takes no note, extension, rematch or sequel. */
            closed: boolean;
            /** @description What you can do to it now. An action that would change nothing is left out. A deal can still fail because of its deck. */
            actions: components["schemas"]["TableAction"][];
            /** @description For each other action, the error code that it would get. */
            why_not: {
                [key: string]: string;
            };
        };
        /**
         * @description 12 hours, 60 hours, 14 days or 30 days, with hands of 5, 8, 12 or 15 dares.
         * @enum {string}
         */
        Term: "night" | "weekend" | "fortnight" | "month";
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type CardAction = components["schemas"]["CardAction"];
export type CardState = components["schemas"]["CardState"];
export type ErrorFrame = components["schemas"]["ErrorFrame"];
export type HandCard = components["schemas"]["HandCard"];
export type Heap = components["schemas"]["Heap"];
export type HeardFrame = components["schemas"]["HeardFrame"];
export type Intensity = components["schemas"]["Intensity"];
export type Knock = components["schemas"]["Knock"];
export type LastRound = components["schemas"]["LastRound"];
export type Locale = components["schemas"]["Locale"];
export type MatchFinish = components["schemas"]["MatchFinish"];
export type MatchFrame = components["schemas"]["MatchFrame"];
export type MatchInvite = components["schemas"]["MatchInvite"];
export type MatchNotice = components["schemas"]["MatchNotice"];
export type MatchNoticeKind = components["schemas"]["MatchNoticeKind"];
export type MatchPhase = components["schemas"]["MatchPhase"];
export type MatchPlayer = components["schemas"]["MatchPlayer"];
export type MatchView = components["schemas"]["MatchView"];
export type MatchWhy = components["schemas"]["MatchWhy"];
export type Move = components["schemas"]["Move"];
export type NamedPlayer = components["schemas"]["NamedPlayer"];
export type NewPlayer = components["schemas"]["NewPlayer"];
export type Notice = components["schemas"]["Notice"];
export type NoticeFrame = components["schemas"]["NoticeFrame"];
export type NoticeKind = components["schemas"]["NoticeKind"];
export type OnSilence = components["schemas"]["OnSilence"];
export type Opponent = components["schemas"]["Opponent"];
export type Player = components["schemas"]["Player"];
export type PlayerAction = components["schemas"]["PlayerAction"];
export type PongFrame = components["schemas"]["PongFrame"];
export type ProbeFrame = components["schemas"]["ProbeFrame"];
export type QuietHours = components["schemas"]["QuietHours"];
export type RoundEnd = components["schemas"]["RoundEnd"];
export type TableAction = components["schemas"]["TableAction"];
export type TableCard = components["schemas"]["TableCard"];
export type TableFrame = components["schemas"]["TableFrame"];
export type TableInvite = components["schemas"]["TableInvite"];
export type TablePlayer = components["schemas"]["TablePlayer"];
export type TableStatus = components["schemas"]["TableStatus"];
export type TableSummary = components["schemas"]["TableSummary"];
export type TableView = components["schemas"]["TableView"];
export type Term = components["schemas"]["Term"];
}
