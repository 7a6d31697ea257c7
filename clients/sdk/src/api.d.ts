// Generated from openapi.json and asyncapi.json by `make contract`. Do not edit.

export interface components {
    schemas: {
        /** @enum {string} */
        Absence: "knocking" | "left" | "removed";
        /** @description Word from a moderator. On `warned`, read your profile again. */
        AccountNotice: {
            id: string;
            kind: components["schemas"]["AccountNoticeKind"];
            /** Format: date-time */
            at: string;
            read: boolean;
            text: string;
        };
        AccountNoticeFrame: {
            /** @constant */
            type: "account_notice";
            notice: components["schemas"]["AccountNotice"];
        };
        /** @enum {string} */
        AccountNoticeKind: "report_closed" | "warned";
        /** @enum {string} */
        AddressState: "none" | "working" | "suppressed";
        AnyInvite: {
            /** @description A code or a link of either game, however it was pasted. */
            invite: string;
        };
        /**
         * @description Whom a player's own dares are for.
         * @enum {string}
         */
        Audience: "everyone" | "adults";
        AwayFrame: {
            /** @constant */
            action: "away";
            /** @description The match's id. */
            match: string;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        BeatFrame: {
            /** @constant */
            action: "beat";
            /** @description The match's id. */
            match: string;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        BestMoment: {
            player: string;
            card: string;
            kind: components["schemas"]["MomentKind"];
        };
        /** @description Your quickest win against a bot of one level, or with a null level against a person. */
        BestTime: {
            level: number | null;
            ms: number;
            /** Format: date-time */
            at: string;
        };
        BlockedPlayer: {
            id: string;
            name: string;
        };
        BlockedPlayerPage: {
            items: components["schemas"]["BlockedPlayer"][];
            cursor: string | null;
        };
        BotScore: {
            level: number;
            won: number;
            lost: number;
        };
        /** @enum {string} */
        CardAction: "accept" | "counter" | "shield" | "refuse" | "veto" | "fulfil" | "nudge";
        /** @enum {string} */
        CardState: "waiting" | "pending" | "done" | "shielded" | "refused" | "vetoed" | "expired";
        Chain: {
            card: string;
            counters: number;
        };
        ClaimFrame: {
            /** @constant */
            action: "claim";
            /** @description The match's id. */
            match: string;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        CodeRequested: {
            /** @description Seconds for which the code is good. */
            expires_in: number;
        };
        Config: {
            /** @description Those that this deployment can push to. Offer no other. */
            push_platforms: components["schemas"]["Platform"][];
            /** @description For `pushManager.subscribe`, in base64url. Null if `web` is off. */
            web_push_key: string | null;
            terms_url: string;
            privacy_url: string;
            support_url: string;
            /** @description Send it with a sign-up, or a change of profile, to record consent. */
            terms_version: string;
            /** @description State it beside the terms: a player must be at least this old. */
            minimum_age: number;
            /** @description Ask the player to update an app that is older. */
            oldest_app_version: string | null;
            /** @description Offer passkeys only to a page at this host, or an app tied to it. */
            passkey_host: string | null;
        };
        ConfirmEmailRequest: {
            /** @description The six digits from the email. */
            code: string;
        };
        ConfirmSignInRequest: {
            /**
             * Format: email
             * @description Letter case does not matter.
             */
            email: string;
            /** @description The six digits from the email. */
            code: string;
        };
        CreateMatchRequest: {
            /**
             * @default friend
             * @enum {string}
             */
            opponent?: "friend" | "bot" | "anyone";
            /** @description A bot's level. Without it, 1. */
            level?: number | null;
            /** @description Challenge this player. You must have shared a table, or a match as friends. */
            player?: string | null;
        };
        DeckCard: {
            text: string;
            intensity: components["schemas"]["Intensity"];
        };
        DeckChanges: {
            audience: components["schemas"]["Audience"];
        };
        /** @description A link that gives a copy of a deck. */
        DeckGift: {
            /** @description It opens in the web client. An app can send it to `/v1/decks/gifts/accept`. */
            link: string;
            /** Format: date-time */
            expires_at: string;
        };
        /** @description A deck without its cards. */
        DeckLine: {
            id: string;
            name: string;
            size: number;
            /** @description Whom a built-in deck is for. Null for your own. */
            about: string | null;
            own: boolean;
            withdrawn: boolean;
            /** @description Whom it is dealt to. Null until you say, which means only adults and you. */
            audience: components["schemas"]["Audience"] | null;
            /** @description It is for `adults` whatever you said: at least three of its dares, and a tenth of them all, seem to be about sex, drink or drugs. Mend its `adult_cards`, and your word counts. */
            overruled: boolean;
        };
        DeckPage: {
            items: components["schemas"]["DeckLine"][];
            cursor: string | null;
        };
        /** @description A deck with its cards. */
        DeckView: {
            id: string;
            name: string;
            /** @description It counts the cards above your limit too. */
            size: number;
            about: string | null;
            own: boolean;
            /** @description The operator took this deck of yours out of play. */
            withdrawn: boolean;
            /** @description Whom it is dealt to. Null until you say, which means only adults and you. */
            audience: components["schemas"]["Audience"] | null;
            /** @description It is for `adults` whatever you said: at least three of its dares, and a tenth of them all, seem to be about sex, drink or drugs. Mend its `adult_cards`, and your word counts. */
            overruled: boolean;
            /** @description Up to your limit. Of your own deck, all. */
            cards: components["schemas"]["DeckCard"][];
            /** @description The places, from 0, of the cards that seem to be about sex, drink or drugs. Whatever their intensity, they are kept from players who are not adults. */
            adult_cards: number[];
            /** @description The link that gives copies of this deck of yours, while one works. */
            gift: components["schemas"]["DeckGift"] | null;
        };
        DeclineFrame: {
            /** @constant */
            action: "decline";
            /** @description The match's id. */
            match: string;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        DeviceRequest: {
            /** @enum {string} */
            platform: "apns" | "fcm" | "web";
            /** @description The token that APNs or FCM gave the app, or a web subscription's endpoint. */
            token: string;
            /** @description For `web`, which needs them. */
            keys?: components["schemas"]["SubscriptionKeys"] | null;
        };
        EchoFrame: {
            /** @constant */
            action: "echo";
            /** @description The match's id. */
            match: string;
            /** @description Opaque: send it back as it came. */
            probe: string;
        };
        EmailRequest: {
            /**
             * Format: email
             * @description Letter case does not matter.
             */
            email: string;
        };
        EmojiCount: {
            emoji: string;
            count: number;
            /** @description One of them is yours. */
            mine: boolean;
        };
        /** @enum {string} */
        ErrorCode: "above_their_limit" | "above_your_limit" | "adults_only" | "already_answered" | "already_nudged" | "already_started" | "awaiting_answer" | "banned" | "busy" | "cannot_claim" | "cannot_take" | "cannot_undo" | "card_not_in_hand" | "deck_deleted" | "deck_for_adults" | "deck_owner_gone" | "deck_too_small" | "deck_withdrawn" | "email_in_use" | "idempotency_key_reused" | "internal" | "invalid" | "match_full" | "match_not_finished" | "newer_format" | "no_counter" | "no_passkeys" | "no_shield" | "not_adjacent" | "not_found" | "not_host" | "not_pending" | "not_playing" | "not_practice" | "not_your_card" | "only_watching" | "own_dares_off" | "rate_limited" | "removed" | "replaced" | "sent_away" | "sign_ups_paused" | "table_ended" | "table_full" | "table_not_ended" | "table_not_started" | "too_few_players" | "too_large" | "too_late" | "too_late_for_rematch" | "too_late_to_extend" | "too_many" | "too_many_knocks" | "too_many_watchers" | "unauthorized" | "unavailable";
        ErrorFrame: {
            /** @constant */
            type: "error";
            /** @enum {string} */
            code: "too_late" | "not_playing" | "not_your_card" | "not_adjacent" | "cannot_claim" | "cannot_take" | "already_started" | "only_watching" | "sent_away" | "replaced" | "not_found" | "invalid" | "unauthorized" | "busy" | "newer_format" | "internal";
            /** @description In the player's language. */
            detail: string;
            /** @description The match's id. */
            match?: string;
            move?: components["schemas"]["Move"];
            /** @description With `invalid`: `moves.0.card`. */
            field?: string;
        };
        /** @description The matches that follow each other under one link. */
        Evening: {
            watchers: components["schemas"]["MatchWatcher"][];
            /** @description Who has asked to play next, in order. Whoever is not connected is skipped. */
            line: string[];
            can_join_line: boolean;
            /** @description Of those who are here and have won any, the most first. */
            wins: components["schemas"]["EveningWins"][];
            /** @description The two who will be seated at `next_at`, as things stand. */
            up_next: string[];
            /** @description When the next match is made. Send `sync` at `wake_at`. */
            next_at: string | null;
        };
        EveningInvite: {
            link: string;
            /** @description Null a day after the evening began. */
            code: string | null;
        };
        EveningWins: {
            player: string;
            wins: number;
        };
        ExportedDare: {
            text: string;
            intensity: components["schemas"]["Intensity"];
        };
        ExportedDeck: {
            id: string;
            name: string;
            version: number;
            size: number;
            audience: components["schemas"]["Audience"] | null;
            given_until: string | null;
            first: number;
            cards: components["schemas"]["ExportedDare"][];
        };
        ExportedDevice: {
            platform: string;
            /** Format: date-time */
            since: string;
        };
        /** @description What is kept of you at an evening of Crapette, in case you leave it and come back. */
        ExportedEvening: {
            id: string;
            wins: number;
            sent_away: boolean;
        };
        /** @description Something that a moderator did to your account in the last year. */
        ExportedMeasure: {
            /** Format: date-time */
            at: string;
            /** @description `warn`, `ban`, `unban`, `reset-name` or `export`. */
            action: string;
            reason: string | null;
            /** @description The end of a ban that had a term. */
            until: string | null;
        };
        /** @description How many dares of a deck are remembered. Which ones would give away others' hands. */
        ExportedMemory: {
            deck: string;
            met: number;
            vetoed: number;
        };
        ExportedNote: {
            id: string;
            table: string;
            card: string;
            /** Format: date-time */
            at: string;
            text: string | null;
            emoji: string | null;
        };
        ExportedReport: {
            id: string;
            /** Format: date-time */
            at: string;
            reason: string | null;
            player: string | null;
            table: string | null;
            closed_at: string | null;
        };
        ExportedSession: {
            /** Format: date-time */
            since: string;
            open_sockets: number;
            browser: string | null;
            system: string | null;
        };
        ExtendRequest: {
            /** @enum {string} */
            by: "day" | "week";
        };
        /** @description Your ended tables with one friend, and the cards between the two of you. */
        FriendRecord: {
            id: string;
            name: string;
            tables: number;
            mine: components["schemas"]["Score"];
            theirs: components["schemas"]["Score"];
        };
        GiftLink: {
            /** @description The link, or a message that holds it. */
            link: string;
        };
        /** @description What a deck's link gives you. */
        GiftPreview: {
            name: string;
            /** @description The dares that your copy would hold. */
            size: number;
            /** @description Those that it would not: withdrawn, or not for your age. */
            left_out: number;
            /** @description Their id, with which you can block or report them. */
            giver: string;
            giver_name: string;
            /** @description The copy that you have already, or the deck itself if you gave it. */
            my_deck: string | null;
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
        /** @description What was read in a file, and what it leaves open. */
        ImportPreview: {
            cards: components["schemas"]["PreviewCard"][];
            skipped: components["schemas"]["SkippedLine"][];
            /** @description The words to give a meaning in `levels`: the first 50. */
            unknown_levels: string[];
            /** @description Empty for a list. */
            columns: components["schemas"]["PreviewColumn"][];
            /** @description The dares' column. Null for a list, or if it is in doubt. */
            column: number | null;
            /** @description A workbook's visible sheets that hold anything. */
            sheets: string[];
            /** @description The one that was read. Null if each sheet is a level. */
            sheet: number | null;
            /** @description The encoding in which the text was read; null for a workbook. If the letters are wrong, send the file again with `encoding`. */
            encoding: string | null;
            /** @description Why the same request could not be stored. Null if it could. */
            refusal: string | null;
        };
        /** @description A deck made from a file, with all that the file held besides. */
        ImportedDeck: {
            id: string;
            name: string;
            size: number;
            about: string | null;
            own: boolean;
            withdrawn: boolean;
            /** @description Whom it is dealt to. Null until you say, which means only adults and you. */
            audience: components["schemas"]["Audience"] | null;
            /** @description It is for `adults` whatever you said: at least three of its dares, and a tenth of them all, seem to be about sex, drink or drugs. Mend its `adult_cards`, and your word counts. */
            overruled: boolean;
            /** @description The places, from 0, of the cards that seem to be about sex, drink or drugs. Whatever their intensity, they are kept from players who are not adults. */
            adult_cards: number[];
            /** @description Whatever in the file is not in the deck, as a preview lists it. */
            skipped: components["schemas"]["SkippedLine"][];
            /** @description The encoding in which the text was read; null for a workbook. If the letters are wrong, send the file again with `encoding`. */
            encoding: string | null;
        };
        /**
         * @description From mildest to boldest. Above `suave` is for adults.
         * @enum {string}
         */
        Intensity: "suave" | "picante" | "intenso" | "infernal";
        /** @description A sequel that has a seat for you. `limit` is the one that you had at the table before. */
        Invitation: {
            table: string;
            name: string;
            host_name: string;
            deck: string;
            deck_name: string | null;
            term: components["schemas"]["Term"];
            status: components["schemas"]["TableStatus"];
            limit: components["schemas"]["Intensity"];
        };
        /** @description Send `code` or `link` to the routes of its `game`. */
        InvitePreview: {
            /** @enum {string} */
            game: "table" | "match";
            state: components["schemas"]["InviteState"];
            code?: string | null;
            link?: string | null;
            /**
             * @description This code only knocks, so `table` is null.
             * @default false
             */
            knocks?: boolean;
            /** @description How often you can still knock there. Null unless it only knocks. */
            knocks_left?: number | null;
            /** @description The table's id if you sit there. For an old link, that of its rematch or sequel. */
            my_table?: string | null;
            /** @description The limit that you last had there, which joining keeps unless you send another. */
            my_limit?: components["schemas"]["Intensity"] | null;
            table?: components["schemas"]["TablePreview"] | null;
            /** @description Null unless `game` is `match`. */
            match?: components["schemas"]["MatchPreview"] | null;
        };
        /** @description Either a `code` or a `link`. */
        InviteRequest: {
            /** @description As typed: `DLT·7K2M`, `dlt-7k2m`, `7k2m`. */
            code?: string | null;
            /** @description The whole URL of an invite. */
            link?: string | null;
        };
        /** @enum {string} */
        InviteState: "open" | "full" | "over";
        JoinTableRequest: {
            /** @description As typed: `DLT·7K2M`, `dlt-7k2m`, `7k2m`. */
            code?: string | null;
            /** @description The whole URL of an invite. */
            link?: string | null;
            /** @description Your limit at this table. Without it, the one that you had there, or your usual one. */
            limit?: components["schemas"]["Intensity"] | null;
        };
        KeptAccounts: {
            accounts: components["schemas"]["SignedIn"][];
        };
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
        Knocked: {
            /** @constant */
            status: "knocked";
        };
        /** @description How the round before ended. It is there until this round's first flip. */
        LastRound: {
            /** @description With `held_back`, the player who took the larger pile sat on a play. */
            how: components["schemas"]["RoundEnd"];
            /** @description Who took the smaller pile. Null if each took their own. */
            smaller_to: string | null;
        };
        LimitCount: {
            limit: components["schemas"]["Intensity"];
            players: number;
        };
        LimitRequest: {
            limit: components["schemas"]["Intensity"];
        };
        LinkCodeRequest: {
            /** @description As typed, or the whole link. */
            code: string;
        };
        LinkOwner: {
            id: string;
            name: string;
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
        MatchNoticeFrame: {
            /** @constant */
            type: "match_notice";
            notice: components["schemas"]["MatchNotice"];
        };
        /** @enum {string} */
        MatchNoticeKind: "friend_arrived" | "rematch_offered" | "challenged" | "challenge_declined" | "forfeited" | "rival_left";
        /**
         * @description How two people came to a match with no invite and no search.
         * @enum {string}
         */
        MatchOffer: "challenge" | "rematch" | "next_in_line";
        MatchPage: {
            items: components["schemas"]["MatchView"][];
            cursor: string | null;
        };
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
        MatchPreview: {
            /** @description Of the player who invites. */
            name: string;
            state: components["schemas"]["InviteState"];
            /** @description Whether you sit there. It needs your token. */
            seated: boolean;
            /** @description Its id, if you sit there or watch it. */
            match: string | null;
            /** @description The names in its seats. A link leads to its evening's latest match. */
            players?: string[];
            /**
             * @description Whether its evening is going on, and has room for a watcher.
             * @default false
             */
            can_watch?: boolean;
            /**
             * @description Whether you watch it. It needs your token.
             * @default false
             */
            watching?: boolean;
        };
        /** @description A match as you may see it. */
        MatchView: {
            id: string;
            /** @description It only grows. Of two views, keep the higher. */
            version: number;
            round: number;
            /** @description Your place in `players`: 0 or 1. Null if you are watching. */
            seat: number | null;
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
            /** @description The id of the rematch that has been offered. */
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
            /** @description Who asked for this challenge or rematch. Null from its first flip. */
            offered_by?: string | null;
            /**
             * @description Whether you may ask for one now.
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
            /** @description How it came about, if not by invite or search. Null from its first flip. */
            offer?: components["schemas"]["MatchOffer"] | null;
            /** @description Null unless it is between friends. */
            evening?: components["schemas"]["Evening"] | null;
            /** @description The match to move to: the evening's next, or a rematch that you watch. */
            next?: string | null;
        };
        MatchWatcher: {
            id: string;
            name: string;
            connected: boolean;
        };
        /**
         * @description Why a match has no winner.
         * @enum {string}
         */
        MatchWhy: "withdrawn" | "declined" | "no_show" | "expired" | "left" | "both_away" | "idle";
        /** @description Much of a deal would be above somebody's limit, and so hidden from them. */
        MixedLimits: {
            /** @description About how much, if the deck has as many dares of each intensity. */
            percent: number;
            /** @description The lowest limit: dares up to it can be served to anybody. */
            common: components["schemas"]["Intensity"];
            /** @description Who would be dealt bolder ones. */
            players: string[];
        };
        /**
         * @description What the player did with the card.
         * @enum {string}
         */
        MomentKind: "did" | "countered" | "served";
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
        /** @description A table where you wait to be let in, and the code that you knocked with. */
        MyKnock: {
            table: string;
            code: string;
            /** @description How often you can knock again if this comes to nothing. */
            knocks_left: number;
        };
        NamedPlayer: {
            id: string;
            name: string;
        };
        NewCard: {
            /** @description 1 to 280 characters as people count them, one of them visible. */
            text: string;
            intensity: components["schemas"]["Intensity"];
        };
        NewDare: {
            /** @description 1 to 280 characters as people count them, one of them visible. */
            text: string;
            intensity: components["schemas"]["Intensity"];
            /**
             * @description A dare that the filter finds adult is for adults anyway.
             * @default adults
             */
            audience?: components["schemas"]["Audience"];
        };
        NewDeck: {
            /** @description 1 to 40 characters as people count them, one of them visible. */
            name: string;
            cards: components["schemas"]["NewCard"][];
            /** @description Whom it is for. Until you say `everyone`, it is dealt only to adults and to you. Left out of a later save, it stays as it was. */
            audience?: components["schemas"]["Audience"] | null;
        };
        NewPlayer: {
            /** @description 1 to 40 characters as people count them, one of them visible. */
            name: string;
            /** @description From `Accept-Language` if left out. */
            locale?: ("es" | "en") | null;
            /** @description An IANA name: `Europe/Madrid`. */
            time_zone?: string | null;
            /** @description The limit that you sit down with. Above `suave` it needs `adult`. */
            limit?: components["schemas"]["Intensity"] | null;
            /** @description The player states that they are an adult. */
            adult?: boolean | null;
            /** @description The version of the terms that the player accepts. */
            terms_version?: string | null;
        };
        NewPractice: {
            /**
             * @description The id of a deck in your list of decks.
             * @default amigos
             */
            deck?: string;
            /** @default night */
            term?: components["schemas"]["Term"];
            /** @description Your own limit at this table. */
            limit?: components["schemas"]["Intensity"] | null;
        };
        NewTable: {
            /** @description The id of a deck in your list of decks. */
            deck: string;
            term: components["schemas"]["Term"];
            /** @description Without one, its name follows its deck. */
            name?: string | null;
            /** @description Your own limit at this table. */
            limit?: components["schemas"]["Intensity"] | null;
            /**
             * @description Deal only the dares that work from afar.
             * @default false
             */
            remote?: boolean;
            /**
             * @description Let the players add dares of their own.
             * @default true
             */
            own_dares?: boolean;
            /**
             * @description Let every player see the invite.
             * @default false
             */
            shared_invite?: boolean;
        };
        /** @description Either a `text` or an `emoji`. */
        NoteRequest: {
            /** @description 1 to 280 characters as people count them. */
            text?: string | null;
            /** @description A single emoji. */
            emoji?: string | null;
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
        NoticeKind: "served" | "countered" | "reminder" | "accepted" | "shielded" | "refused" | "vetoed" | "auto_accepted" | "fulfilled" | "unfulfilled" | "joined" | "left" | "knock" | "admitted" | "declined" | "removed" | "host_changed" | "hosting_passed" | "started" | "extended" | "ended" | "rematch" | "invited" | "nudge" | "pending" | "last_call";
        NoticePage: {
            items: components["schemas"]["Notice"][];
            cursor: string | null;
            /** @description Crapette's. Their ids sort among those of `items`. */
            match_notices: components["schemas"]["MatchNotice"][];
            /** @description The moderators'. Their ids sort among those of `items` too. */
            account_notices: components["schemas"]["AccountNotice"][];
            /** @description In the whole inbox. The count stops at 500. */
            unread: number;
        };
        /** @enum {string} */
        OnSilence: "accepts" | "expires";
        /** @enum {string} */
        Opponent: "friend" | "bot" | "anyone";
        /** @description A table that names the player, who is not seated and so sees only their own line. */
        OtherTable: {
            id: string;
            status: components["schemas"]["Absence"];
            my_name: string;
            my_limit: components["schemas"]["Intensity"];
            my_score: components["schemas"]["Score"];
            my_dares: components["schemas"]["OwnDare"][];
        };
        OwnDare: {
            id: string;
            text: string;
            intensity: components["schemas"]["Intensity"];
            audience: components["schemas"]["Audience"];
        };
        OwnDevice: {
            id: string;
            platform: components["schemas"]["Platform"];
            /** Format: date-time */
            since: string;
            /** @description False if its last push failed, or its platform is off. */
            working: boolean;
            this_session: boolean;
        };
        Passkey: {
            id: string;
            /** Format: date-time */
            since: string;
            last_used: string | null;
            /** @description Where it was added, like `system`. It may have synced since. */
            browser: string | null;
            system: string | null;
        };
        PasskeyAlgorithm: {
            /** @constant */
            type: "public-key";
            alg: number;
        };
        /** @description WebAuthn's `PublicKeyCredentialCreationOptionsJSON`. */
        PasskeyCreationOptions: {
            challenge: string;
            timeout: number;
            rp: components["schemas"]["PasskeySite"];
            user: components["schemas"]["PasskeyUser"];
            pubKeyCredParams: components["schemas"]["PasskeyAlgorithm"][];
            excludeCredentials: components["schemas"]["PasskeyDescriptor"][];
            authenticatorSelection: components["schemas"]["PasskeySelection"];
            /** @constant */
            attestation: "none";
        };
        PasskeyDescriptor: {
            /** @constant */
            type: "public-key";
            id: string;
        };
        PasskeyPage: {
            items: components["schemas"]["Passkey"][];
            cursor: string | null;
        };
        PasskeyProof: {
            /** @description The `PublicKeyCredential`, as JSON. */
            credential: {
                [key: string]: unknown;
            };
        };
        /** @description WebAuthn's `PublicKeyCredentialRequestOptionsJSON`. */
        PasskeyRequestOptions: {
            challenge: string;
            timeout: number;
            rpId: string;
            /** @constant */
            userVerification: "required";
        };
        PasskeySelection: {
            /** @constant */
            residentKey: "required";
            requireResidentKey: boolean;
            /** @constant */
            userVerification: "required";
        };
        PasskeySite: {
            id: string;
            name: string;
        };
        PasskeyUser: {
            id: string;
            name: string;
            displayName: string;
        };
        PingFrame: {
            /** @constant */
            action: "ping";
        };
        /** @enum {string} */
        Platform: "apns" | "fcm" | "web";
        PlayFrame: {
            /** @constant */
            action: "play";
            /** @description The match's id. */
            match: string;
            round: number;
            moves: components["schemas"]["Move"][];
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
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
            /** @description A moderator's warning that you have yet to dismiss. */
            warning: components["schemas"]["PlayerWarning"] | null;
            /** @description A line from the operator to all players. Show it on the first screen. */
            banner: string | null;
        };
        /** @enum {string} */
        PlayerAction: "admit" | "decline" | "remove" | "host";
        PlayerChanges: {
            /** @description 1 to 40 characters as people count them, one of them visible. */
            name?: string | null;
            locale?: ("es" | "en") | null;
            /** @description An IANA name: `Europe/Madrid`. */
            time_zone?: string | null;
            /** @description The limit that you sit down with. Above `suave` it needs `adult`. */
            limit?: components["schemas"]["Intensity"] | null;
            /** @description `false` lowers all your limits to `suave`. */
            adult?: boolean | null;
            /** @description Whether summaries are mailed to you. */
            summaries?: boolean | null;
            /** @description Whether cards are mailed to you. */
            card_mail?: boolean | null;
            show_unreachable?: boolean | null;
            quiet_hours?: components["schemas"]["QuietHoursRequest"] | null;
            /** @description The version of the terms that the player accepts. */
            terms_version?: string | null;
        };
        /** @description Everything held on you. Follow `cursor`, and join the pages' lists. */
        PlayerExport: {
            /** Format: date-time */
            at: string;
            player: components["schemas"]["Player"];
            /** Format: date-time */
            created_at: string;
            banned: boolean;
            unconfirmed_email: string | null;
            terms_accepted_at: string | null;
            sessions?: components["schemas"]["ExportedSession"][];
            passkeys?: components["schemas"]["Passkey"][];
            devices?: components["schemas"]["ExportedDevice"][];
            blocks?: components["schemas"]["BlockedPlayer"][];
            notices?: components["schemas"]["Notice"][];
            match_notices?: components["schemas"]["MatchNotice"][];
            account_notices?: components["schemas"]["AccountNotice"][];
            measures?: components["schemas"]["ExportedMeasure"][];
            tables?: components["schemas"]["TableView"][];
            other_tables?: components["schemas"]["OtherTable"][];
            matches?: components["schemas"]["MatchView"][];
            reports?: components["schemas"]["ExportedReport"][];
            decks?: components["schemas"]["ExportedDeck"][];
            notes?: components["schemas"]["ExportedNote"][];
            memories?: components["schemas"]["ExportedMemory"][];
            record?: components["schemas"]["Record"] | null;
            races?: components["schemas"]["Races"] | null;
            race_scores?: components["schemas"]["RaceScore"][];
            evenings?: components["schemas"]["ExportedEvening"][];
            cursor?: string | null;
        };
        /** @description A moderator's warning. Show it until the player has dismissed it. */
        PlayerWarning: {
            id: string;
            /** Format: date-time */
            at: string;
            /** @description Why it was given. */
            reason: string;
            /** @description How to appeal. Show it with a link to the config's `support_url`. */
            appeal: string;
        };
        PongFrame: {
            /** @constant */
            type: "pong";
        };
        /** @description A dare, as it would be stored. */
        PreviewCard: {
            text: string;
            /** @description Null until `levels` or `intensity` gives it one. */
            intensity: components["schemas"]["Intensity"] | null;
            /** @description The file's own word for it, from its cell, its text or a heading. */
            level: string | null;
            /** @description A text's line, a sheet's row or a JSON list's item, from 1. */
            line: number;
            /** @description It would be kept from players who are not adults. */
            adult: boolean;
        };
        /** @description A column that holds anything. */
        PreviewColumn: {
            /** @description From 1. */
            number: number;
            /** @description Its header. Empty if it has none. */
            name: string;
            /** @description The start of its first value. */
            sample: string;
        };
        ProbeFrame: {
            /** @constant */
            type: "probe";
            /** @description The match's id. */
            match: string;
            /** @description Opaque: send it back as it came. */
            probe: string;
        };
        /** @description An error, as RFC 9457 has it. Act on `code`, and show `detail`. */
        Problem: {
            type: string;
            title: string;
            status: number;
            code: components["schemas"]["ErrorCode"];
            /** @description In the player's language. */
            detail: string;
            /** @description With `invalid`: `name`, `cards.3.text`. */
            field?: string;
            /** @description With `banned`: why. */
            reason?: string;
            /**
             * Format: date-time
             * @description With `banned`: when the ban ends by itself, if it does.
             */
            until?: string;
            /** @description With `banned`: how to appeal. */
            appeal?: string;
            /** @description The line of an imported file. */
            line?: number;
            /** @description What was wrong on that line. */
            word?: string;
        };
        /** @description Times of day as `HH:MM`, in the player's time zone. If they are equal, there are none. */
        QuietHours: {
            /** @default 23:00 */
            start?: string;
            /** @default 08:00 */
            end?: string;
        };
        QuietHoursRequest: {
            start: string;
            /** @description The same as `start` for none. */
            end: string;
        };
        /** @description Your wins and losses against one player or bot. It is kept a year from your last match. */
        RaceScore: {
            player: string;
            won: number;
            lost: number;
            /** @description The latest that is counted. A result takes a moment to be. */
            last_match: string | null;
        };
        /** @description Only matches that started and had a winner count. `won` and `lost` are against people. */
        Races: {
            won: number;
            lost: number;
            rating: number | null;
            bots: components["schemas"]["BotScore"][];
            best_times: components["schemas"]["BestTime"][];
        };
        Reach: {
            /** @description A device is working, or an address is and `card_mail` is on. */
            reachable: boolean;
            /** @description `suppressed` once it has bounced or complained: it gets no more mail. */
            email: components["schemas"]["AddressState"];
            devices: components["schemas"]["OwnDevice"][];
        };
        ReadRequest: {
            /** @description The id of a notice. It and all older ones are read. */
            up_to: string;
        };
        ReadyFrame: {
            /** @constant */
            action: "ready";
            /** @description The match's id. */
            match: string;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        /** @description Your totals over the tables that have ended. The friend last played with comes first. */
        Record: {
            tables: number;
            served: number;
            done: number;
            refused: number;
            friends: components["schemas"]["FriendRecord"][];
        };
        RegisteredDevice: {
            id: string;
            platform: components["schemas"]["Platform"];
            /** @description False if this deployment sends no pushes to the platform. */
            push: boolean;
        };
        ReportRequest: {
            /** @description 1 to 1000 characters as people count them, one of them visible. */
            reason: string;
        };
        ResignFrame: {
            /** @constant */
            action: "resign";
            /** @description The match's id. */
            match: string;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        /**
         * @description What decided who took the smaller pile (C10, C13).
         * @enum {string}
         */
        RoundEnd: "claimed" | "held_back" | "fewer_cards" | "level";
        /** @description A deck of yours, as it was just stored. */
        SavedDeck: {
            id: string;
            name: string;
            size: number;
            about: string | null;
            own: boolean;
            withdrawn: boolean;
            /** @description Whom it is dealt to. Null until you say, which means only adults and you. */
            audience: components["schemas"]["Audience"] | null;
            /** @description It is for `adults` whatever you said: at least three of its dares, and a tenth of them all, seem to be about sex, drink or drugs. Mend its `adult_cards`, and your word counts. */
            overruled: boolean;
            /** @description The places, from 0, of the cards that seem to be about sex, drink or drugs. Whatever their intensity, they are kept from players who are not adults. */
            adult_cards: number[];
        };
        Score: {
            served: number;
            done: number;
            refused: number;
        };
        /** @description Whatever is left out is as it was at the old table. */
        SequelRequest: {
            /** @description The id of a deck in your list of decks. */
            deck?: string | null;
            term?: components["schemas"]["Term"] | null;
            /** @description Empty, its name follows its deck. */
            name?: string | null;
            /** @description Your own limit at this table. */
            limit?: components["schemas"]["Intensity"] | null;
            /** @description Deal only the dares that work from afar. */
            remote?: boolean | null;
            /** @description Let the players add dares of their own. */
            own_dares?: boolean | null;
            shared_invite?: boolean | null;
        };
        ServeRequest: {
            /** @description The id of another seated player. */
            to: string;
        };
        Session: {
            id: string;
            /** Format: date-time */
            since: string;
            current: boolean;
            browser: string | null;
            system: string | null;
        };
        SessionPage: {
            items: components["schemas"]["Session"][];
            cursor: string | null;
        };
        SignInLink: {
            code: string;
            link: string;
            /** @description Seconds for which the code is good. */
            expires_in: number;
        };
        SignedIn: {
            player: components["schemas"]["Player"];
            /** @description Send it as `Authorization: Bearer …`. It is shown only this once. */
            token: string;
        };
        /** @description A line, a column or a sheet that gives no dare. */
        SkippedLine: {
            /** @description A text's line, a sheet's row or a JSON list's item, from 1. */
            line: number;
            /** @description Its first 1,000 characters. Of a column or a sheet, its name. */
            text: string;
            /**
             * @description A `fault` may be a dare that cannot be read, so it stops an import.
             * @enum {string}
             */
            reason: "title" | "header" | "heading" | "note" | "no_text" | "chat" | "sheet" | "column" | "left_out" | "fault";
            /** @description The reason, in your language. */
            detail: string;
        };
        SocketTicket: {
            /** @description Use it as it is: `wss://` when deployed, `ws://` on the local runner. */
            url: string;
        };
        /** @description As `PushSubscription.toJSON()` gives them, in base64url. */
        SubscriptionKeys: {
            p256dh: string;
            auth: string;
        };
        SyncFrame: {
            /** @constant */
            action: "sync";
            /** @description The match's id. */
            match: string;
            /** @description The longest that this connection will go between frames once you are ready. With a shorter pace, a lost connection is noticed sooner. */
            pace_ms?: number;
            /** @description Ignored: every seat beats. */
            beat?: boolean;
            /** @description Take the seat from a newer connection. */
            retake?: boolean;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        /**
         * @description `arrange` changes what is dealt, and `rename` the name and who may invite. `note` writes on a served card that you can read. `sequel` is the route `again`.
         * @enum {string}
         */
        TableAction: "start" | "arrange" | "rename" | "new_invite" | "write_dare" | "note" | "extend_day" | "extend_week" | "end" | "rematch" | "sequel" | "leave";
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
            /** @description Until then you can `unfulfil` it. Null if you cannot. */
            undo_until: string | null;
            /** @description How often it has been countered. */
            counters: number;
            /** @description The player who wrote it. Null for a deck's dare, and whenever `text` is. */
            author: string | null;
            /** @description How many written notes on it you may read. */
            notes: number;
            /** @description Those on it that you may see, the commonest first. */
            emoji: components["schemas"]["EmojiCount"][];
            /** @description What you can do to it now. An action that would change nothing is left out. */
            actions: components["schemas"]["CardAction"][];
            /** @description For each other action, the error code that it would get. Empty for a card between two other players. */
            why_not: {
                [key: string]: string;
            };
        };
        TableChanges: {
            /** @description The id of a deck in your list of decks. */
            deck?: string | null;
            term?: components["schemas"]["Term"] | null;
            /** @description Empty, its name follows its deck. */
            name?: string | null;
            /** @description Your own limit at this table. */
            limit?: components["schemas"]["Intensity"] | null;
            /** @description Deal only the dares that work from afar. */
            remote?: boolean | null;
            /** @description Let the players add dares of their own. */
            own_dares?: boolean | null;
            /** @description Let every player see the invite. */
            shared_invite?: boolean | null;
        };
        /** @enum {string} */
        TableExtension: "day" | "week";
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
        /** @description A table in your list. */
        TableLine: {
            id: string;
            name: string;
            status: components["schemas"]["TableStatus"];
            ends_at: string | null;
            /** @description How many cards wait for your answer. */
            waiting_for_me: number;
            /** @description How many you have accepted and not yet done. 0 once it has ended. */
            pending_for_me: number;
            /** @description How many that you sent are accepted and not yet done. */
            owed_to_me: number;
            knocks: number;
            deck: string;
            deck_name: string | null;
            term: components["schemas"]["Term"];
            /** @description Those who are seated. */
            players: components["schemas"]["NamedPlayer"][];
            /** @description Yours. */
            limit: components["schemas"]["Intensity"];
            practice: boolean;
        };
        /** @description Each of the lists goes on in the next page. */
        TablePage: {
            items: components["schemas"]["TableLine"][];
            cursor: string | null;
            knocks: components["schemas"]["MyKnock"][];
            invitations: components["schemas"]["Invitation"][];
            /** @description The ids of your tables that this server cannot open. */
            unreadable: string[];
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
            /** @description No push or mail can reach them, so tell them some other way. */
            unreachable: boolean;
            /** @description What you can do to it now. An action that would change nothing is left out. */
            actions: components["schemas"]["PlayerAction"][];
            /** @description For each other action, the error code that it would get. */
            why_not: {
                [key: string]: string;
            };
        };
        TablePreview: {
            name: string;
            deck: string;
            /** @description Null for a player's own deck. */
            deck_name: string | null;
            term: components["schemas"]["Term"];
            /** @description The host's name. */
            host: string;
            host_name: string;
            status: components["schemas"]["TableStatus"];
            seated: number;
            /** @description How many of those seated have each limit, from the mildest. */
            levels: components["schemas"]["LimitCount"][];
            remote: boolean;
            state: components["schemas"]["InviteState"];
            /** @description The table's id if you sit there. For an old link, that of its rematch or sequel. */
            my_table: string | null;
            /** @description The limit that you last had there, which joining keeps unless you send another. */
            my_limit: components["schemas"]["Intensity"] | null;
        };
        /** @enum {string} */
        TableStatus: "lobby" | "running" | "ended";
        /** @description Its counts are frozen at the end. They name all who tie, and nobody for a zero. Its highlights are of the cards that you can read, and follow their emoji. */
        TableSummary: {
            /** @description Players' ids, as are the next two. */
            most_served: string[];
            most_done: string[];
            most_refused: string[];
            /** @description The ids of the cards left pending. */
            unfinished: string[];
            /** @description The ids of the cards that expired unanswered. */
            unanswered: string[];
            /** @description The id of the card to which most players gave an emoji. */
            dare_of_the_table: string | null;
            best_moments: components["schemas"]["BestMoment"][];
            /** @description The card that was countered most. Null if none was. */
            longest_chain: components["schemas"]["Chain"] | null;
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
            /** @description The ids of those before it, newest first. Their invitations stand. */
            earlier_sequels: string[];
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
            /** @description Whether the players may add dares of their own. */
            own_dares: boolean;
            /** @description Those that you wrote here. */
            my_dares: components["schemas"]["OwnDare"][];
            /** @description How many all the players have written. 0 after the deal. */
            dares_written: number;
            /** @description Null unless, in the lobby, the limits are far apart. */
            mixed_limits: components["schemas"]["MixedLimits"] | null;
            /** @description What you can do to it now. An action that would change nothing is left out. A deal can still fail because of its deck. */
            actions: components["schemas"]["TableAction"][];
            /** @description For each other action, the error code that it would get. */
            why_not: {
                [key: string]: string;
            };
        };
        TakeFrame: {
            /** @constant */
            action: "take";
            /** @description The match's id. */
            match: string;
            /** @description The latest that came, if it has not gone back. */
            probe?: string;
            /** @description How long ago that probe came. */
            waited_ms?: number;
        };
        TakeSeatRequest: {
            /** @description Your limit at this table. Without it, the one that you had there, or your usual one. */
            limit?: components["schemas"]["Intensity"] | null;
        };
        /**
         * @description 12 hours, 60 hours, 14 days or 30 days, with hands of 5, 8, 12 or 15 dares.
         * @enum {string}
         */
        Term: "night" | "weekend" | "fortnight" | "month";
        /** @description Something that happened, or a note. Ids sort by time. */
        TimelineEntry: {
            id: string;
            /** @description `started`, `served`, `countered`, `accepted`, `auto_accepted`, `shielded`, `refused`, `vetoed`, `fulfilled`, `expired`, `joined`, `left`, `extended`, `ended` or `note`. Skip any other. */
            kind: string;
            /** Format: date-time */
            at: string;
            /** @description Who did or said it. For whatever becomes of a card, that is its target. */
            actor?: string | null;
            /** @description The card's other player. */
            target?: string | null;
            card?: string | null;
            text?: string | null;
            emoji?: string | null;
        };
        TimelineEntryPage: {
            items: components["schemas"]["TimelineEntry"][];
            cursor: string | null;
        };
        VetoRequest: {
            /** @description A reason, to report the card as well. */
            report?: string | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Absence = components["schemas"]["Absence"];
export type AccountNotice = components["schemas"]["AccountNotice"];
export type AccountNoticeFrame = components["schemas"]["AccountNoticeFrame"];
export type AccountNoticeKind = components["schemas"]["AccountNoticeKind"];
export type AddressState = components["schemas"]["AddressState"];
export type AnyInvite = components["schemas"]["AnyInvite"];
export type Audience = components["schemas"]["Audience"];
export type AwayFrame = components["schemas"]["AwayFrame"];
export type BeatFrame = components["schemas"]["BeatFrame"];
export type BestMoment = components["schemas"]["BestMoment"];
export type BestTime = components["schemas"]["BestTime"];
export type BlockedPlayer = components["schemas"]["BlockedPlayer"];
export type BlockedPlayerPage = components["schemas"]["BlockedPlayerPage"];
export type BotScore = components["schemas"]["BotScore"];
export type CardAction = components["schemas"]["CardAction"];
export type CardState = components["schemas"]["CardState"];
export type Chain = components["schemas"]["Chain"];
export type ClaimFrame = components["schemas"]["ClaimFrame"];
export type CodeRequested = components["schemas"]["CodeRequested"];
export type Config = components["schemas"]["Config"];
export type ConfirmEmailRequest = components["schemas"]["ConfirmEmailRequest"];
export type ConfirmSignInRequest = components["schemas"]["ConfirmSignInRequest"];
export type CreateMatchRequest = components["schemas"]["CreateMatchRequest"];
export type DeckCard = components["schemas"]["DeckCard"];
export type DeckChanges = components["schemas"]["DeckChanges"];
export type DeckGift = components["schemas"]["DeckGift"];
export type DeckLine = components["schemas"]["DeckLine"];
export type DeckPage = components["schemas"]["DeckPage"];
export type DeckView = components["schemas"]["DeckView"];
export type DeclineFrame = components["schemas"]["DeclineFrame"];
export type DeviceRequest = components["schemas"]["DeviceRequest"];
export type EchoFrame = components["schemas"]["EchoFrame"];
export type EmailRequest = components["schemas"]["EmailRequest"];
export type EmojiCount = components["schemas"]["EmojiCount"];
export type ErrorCode = components["schemas"]["ErrorCode"];
export type ErrorFrame = components["schemas"]["ErrorFrame"];
export type Evening = components["schemas"]["Evening"];
export type EveningInvite = components["schemas"]["EveningInvite"];
export type EveningWins = components["schemas"]["EveningWins"];
export type ExportedDare = components["schemas"]["ExportedDare"];
export type ExportedDeck = components["schemas"]["ExportedDeck"];
export type ExportedDevice = components["schemas"]["ExportedDevice"];
export type ExportedEvening = components["schemas"]["ExportedEvening"];
export type ExportedMeasure = components["schemas"]["ExportedMeasure"];
export type ExportedMemory = components["schemas"]["ExportedMemory"];
export type ExportedNote = components["schemas"]["ExportedNote"];
export type ExportedReport = components["schemas"]["ExportedReport"];
export type ExportedSession = components["schemas"]["ExportedSession"];
export type ExtendRequest = components["schemas"]["ExtendRequest"];
export type FriendRecord = components["schemas"]["FriendRecord"];
export type GiftLink = components["schemas"]["GiftLink"];
export type GiftPreview = components["schemas"]["GiftPreview"];
export type HandCard = components["schemas"]["HandCard"];
export type Heap = components["schemas"]["Heap"];
export type HeardFrame = components["schemas"]["HeardFrame"];
export type ImportPreview = components["schemas"]["ImportPreview"];
export type ImportedDeck = components["schemas"]["ImportedDeck"];
export type Intensity = components["schemas"]["Intensity"];
export type Invitation = components["schemas"]["Invitation"];
export type InvitePreview = components["schemas"]["InvitePreview"];
export type InviteRequest = components["schemas"]["InviteRequest"];
export type InviteState = components["schemas"]["InviteState"];
export type JoinTableRequest = components["schemas"]["JoinTableRequest"];
export type KeptAccounts = components["schemas"]["KeptAccounts"];
export type Knock = components["schemas"]["Knock"];
export type Knocked = components["schemas"]["Knocked"];
export type LastRound = components["schemas"]["LastRound"];
export type LimitCount = components["schemas"]["LimitCount"];
export type LimitRequest = components["schemas"]["LimitRequest"];
export type LinkCodeRequest = components["schemas"]["LinkCodeRequest"];
export type LinkOwner = components["schemas"]["LinkOwner"];
export type Locale = components["schemas"]["Locale"];
export type MatchFinish = components["schemas"]["MatchFinish"];
export type MatchFrame = components["schemas"]["MatchFrame"];
export type MatchInvite = components["schemas"]["MatchInvite"];
export type MatchNotice = components["schemas"]["MatchNotice"];
export type MatchNoticeFrame = components["schemas"]["MatchNoticeFrame"];
export type MatchNoticeKind = components["schemas"]["MatchNoticeKind"];
export type MatchOffer = components["schemas"]["MatchOffer"];
export type MatchPage = components["schemas"]["MatchPage"];
export type MatchPhase = components["schemas"]["MatchPhase"];
export type MatchPlayer = components["schemas"]["MatchPlayer"];
export type MatchPreview = components["schemas"]["MatchPreview"];
export type MatchView = components["schemas"]["MatchView"];
export type MatchWatcher = components["schemas"]["MatchWatcher"];
export type MatchWhy = components["schemas"]["MatchWhy"];
export type MixedLimits = components["schemas"]["MixedLimits"];
export type MomentKind = components["schemas"]["MomentKind"];
export type Move = components["schemas"]["Move"];
export type MyKnock = components["schemas"]["MyKnock"];
export type NamedPlayer = components["schemas"]["NamedPlayer"];
export type NewCard = components["schemas"]["NewCard"];
export type NewDare = components["schemas"]["NewDare"];
export type NewDeck = components["schemas"]["NewDeck"];
export type NewPlayer = components["schemas"]["NewPlayer"];
export type NewPractice = components["schemas"]["NewPractice"];
export type NewTable = components["schemas"]["NewTable"];
export type NoteRequest = components["schemas"]["NoteRequest"];
export type Notice = components["schemas"]["Notice"];
export type NoticeFrame = components["schemas"]["NoticeFrame"];
export type NoticeKind = components["schemas"]["NoticeKind"];
export type NoticePage = components["schemas"]["NoticePage"];
export type OnSilence = components["schemas"]["OnSilence"];
export type Opponent = components["schemas"]["Opponent"];
export type OtherTable = components["schemas"]["OtherTable"];
export type OwnDare = components["schemas"]["OwnDare"];
export type OwnDevice = components["schemas"]["OwnDevice"];
export type Passkey = components["schemas"]["Passkey"];
export type PasskeyAlgorithm = components["schemas"]["PasskeyAlgorithm"];
export type PasskeyCreationOptions = components["schemas"]["PasskeyCreationOptions"];
export type PasskeyDescriptor = components["schemas"]["PasskeyDescriptor"];
export type PasskeyPage = components["schemas"]["PasskeyPage"];
export type PasskeyProof = components["schemas"]["PasskeyProof"];
export type PasskeyRequestOptions = components["schemas"]["PasskeyRequestOptions"];
export type PasskeySelection = components["schemas"]["PasskeySelection"];
export type PasskeySite = components["schemas"]["PasskeySite"];
export type PasskeyUser = components["schemas"]["PasskeyUser"];
export type PingFrame = components["schemas"]["PingFrame"];
export type Platform = components["schemas"]["Platform"];
export type PlayFrame = components["schemas"]["PlayFrame"];
export type Player = components["schemas"]["Player"];
export type PlayerAction = components["schemas"]["PlayerAction"];
export type PlayerChanges = components["schemas"]["PlayerChanges"];
export type PlayerExport = components["schemas"]["PlayerExport"];
export type PlayerWarning = components["schemas"]["PlayerWarning"];
export type PongFrame = components["schemas"]["PongFrame"];
export type PreviewCard = components["schemas"]["PreviewCard"];
export type PreviewColumn = components["schemas"]["PreviewColumn"];
export type ProbeFrame = components["schemas"]["ProbeFrame"];
export type Problem = components["schemas"]["Problem"];
export type QuietHours = components["schemas"]["QuietHours"];
export type QuietHoursRequest = components["schemas"]["QuietHoursRequest"];
export type RaceScore = components["schemas"]["RaceScore"];
export type Races = components["schemas"]["Races"];
export type Reach = components["schemas"]["Reach"];
export type ReadRequest = components["schemas"]["ReadRequest"];
export type ReadyFrame = components["schemas"]["ReadyFrame"];
export type Record = components["schemas"]["Record"];
export type RegisteredDevice = components["schemas"]["RegisteredDevice"];
export type ReportRequest = components["schemas"]["ReportRequest"];
export type ResignFrame = components["schemas"]["ResignFrame"];
export type RoundEnd = components["schemas"]["RoundEnd"];
export type SavedDeck = components["schemas"]["SavedDeck"];
export type Score = components["schemas"]["Score"];
export type SequelRequest = components["schemas"]["SequelRequest"];
export type ServeRequest = components["schemas"]["ServeRequest"];
export type Session = components["schemas"]["Session"];
export type SessionPage = components["schemas"]["SessionPage"];
export type SignInLink = components["schemas"]["SignInLink"];
export type SignedIn = components["schemas"]["SignedIn"];
export type SkippedLine = components["schemas"]["SkippedLine"];
export type SocketTicket = components["schemas"]["SocketTicket"];
export type SubscriptionKeys = components["schemas"]["SubscriptionKeys"];
export type SyncFrame = components["schemas"]["SyncFrame"];
export type TableAction = components["schemas"]["TableAction"];
export type TableCard = components["schemas"]["TableCard"];
export type TableChanges = components["schemas"]["TableChanges"];
export type TableExtension = components["schemas"]["TableExtension"];
export type TableFrame = components["schemas"]["TableFrame"];
export type TableInvite = components["schemas"]["TableInvite"];
export type TableLine = components["schemas"]["TableLine"];
export type TablePage = components["schemas"]["TablePage"];
export type TablePlayer = components["schemas"]["TablePlayer"];
export type TablePreview = components["schemas"]["TablePreview"];
export type TableStatus = components["schemas"]["TableStatus"];
export type TableSummary = components["schemas"]["TableSummary"];
export type TableView = components["schemas"]["TableView"];
export type TakeFrame = components["schemas"]["TakeFrame"];
export type TakeSeatRequest = components["schemas"]["TakeSeatRequest"];
export type Term = components["schemas"]["Term"];
export type TimelineEntry = components["schemas"]["TimelineEntry"];
export type TimelineEntryPage = components["schemas"]["TimelineEntryPage"];
export type VetoRequest = components["schemas"]["VetoRequest"];
export type ClientFrame = SyncFrame | ReadyFrame | PlayFrame | ClaimFrame | TakeFrame | ResignFrame | PingFrame | BeatFrame | EchoFrame | AwayFrame | DeclineFrame;
export type ServerFrame = MatchFrame | ErrorFrame | NoticeFrame | AccountNoticeFrame | MatchNoticeFrame | TableFrame | HeardFrame | ProbeFrame | PongFrame;
export interface Routes {
    GET: {
        /** Your profile */
        "/v1/me": { body: []; answer: Player };
        /** This deployment's push key, terms and links */
        "/v1/config": { body: []; answer: Config };
        /** Where you are signed in */
        "/v1/me/sessions": { body: []; answer: SessionPage };
        /** Whether a card would reach you, and how */
        "/v1/me/reach": { body: []; answer: Reach };
        /** Everything held on you */
        "/v1/me/export": { body: []; answer: PlayerExport };
        /** Your passkeys */
        "/v1/me/passkeys": { body: []; answer: PasskeyPage };
        /** Everyone's decks, then your own, newest first */
        "/v1/decks": { body: []; answer: DeckPage };
        /** Read a deck's cards, up to your limit */
        "/v1/decks/{deck}": { body: []; answer: DeckView };
        /** Your tables, newest first */
        "/v1/tables": { body: []; answer: TablePage };
        /** Look at a table */
        "/v1/tables/{table}": { body: []; answer: TableView };
        /** What was said of one card, newest first */
        "/v1/tables/{table}/cards/{card}/notes": { body: []; answer: TimelineEntryPage };
        /** Look at a served card */
        "/v1/tables/{table}/cards/{card}": { body: []; answer: TableCard };
        /** What happened and what was said, newest first */
        "/v1/tables/{table}/timeline": { body: []; answer: TimelineEntryPage };
        /** Your notices, newest first */
        "/v1/me/notices": { body: []; answer: NoticePage };
        /** Your totals, and those with each friend */
        "/v1/me/record": { body: []; answer: Record };
        /** Your matches, newest first */
        "/v1/matches": { body: []; answer: MatchPage };
        /** Look at a match */
        "/v1/matches/{match}": { body: []; answer: MatchView };
        /** The link with which others watch */
        "/v1/matches/{match}/invite": { body: []; answer: EveningInvite };
        /** Your wins, rating and best times */
        "/v1/me/races": { body: []; answer: Races };
        /** The score between you and a player */
        "/v1/me/races/{player}": { body: []; answer: RaceScore };
        /** The players whom you have blocked */
        "/v1/me/blocks": { body: []; answer: BlockedPlayerPage };
    };
    POST: {
        /** Sign up as a guest */
        "/v1/players": { body: [body: NewPlayer]; answer: SignedIn };
        /** Mail a code to an address that you want to use */
        "/v1/me/email": { body: [body: EmailRequest]; answer: CodeRequested };
        /** Confirm the address with its code */
        "/v1/me/email/confirm": { body: [body: ConfirmEmailRequest]; answer: Player };
        /** Mail a code to this address, if an account has it */
        "/v1/sign-in": { body: [body: EmailRequest]; answer: CodeRequested };
        /** Trade the code for a token */
        "/v1/sign-in/confirm": { body: [body: ConfirmSignInRequest]; answer: SignedIn };
        /** End this token, with its cookie, link codes, devices and sockets */
        "/v1/sign-out": { body: []; answer: null };
        /** Get a code that signs you in elsewhere */
        "/v1/me/link": { body: []; answer: SignInLink };
        /** See whose code this is */
        "/v1/sign-in/link/preview": { body: [body: LinkCodeRequest]; answer: LinkOwner };
        /** Trade the code for a token */
        "/v1/sign-in/link": { body: [body: LinkCodeRequest]; answer: SignedIn };
        /** The accounts in your cookies */
        "/v1/sign-in/cookie": { body: []; answer: KeptAccounts };
        /** Register this phone or browser for pushes, at each launch */
        "/v1/me/devices": { body: [body: DeviceRequest]; answer: RegisteredDevice };
        /** Begin adding a passkey */
        "/v1/me/passkeys/options": { body: []; answer: PasskeyCreationOptions };
        /** Add the passkey that was made */
        "/v1/me/passkeys": { body: [body: PasskeyProof]; answer: Passkey };
        /** Begin signing in with a passkey */
        "/v1/sign-in/passkey/options": { body: []; answer: PasskeyRequestOptions };
        /** Trade a passkey's signature for a token */
        "/v1/sign-in/passkey": { body: [body: PasskeyProof]; answer: SignedIn };
        /** Make a deck */
        "/v1/decks": { body: [body: NewDeck]; answer: SavedDeck };
        /** Make a deck from a file, or preview it */
        "/v1/decks/import": { body: [body: ArrayBuffer | ArrayBufferView]; answer: ImportPreview | ImportedDeck };
        /** Make a link that gives a copy of a deck of yours */
        "/v1/decks/{deck}/gift": { body: []; answer: DeckGift };
        /** See what a deck's link gives */
        "/v1/decks/gifts/preview": { body: [body: GiftLink]; answer: GiftPreview };
        /** Take a copy of the deck that a link gives */
        "/v1/decks/gifts/accept": { body: [body: GiftLink]; answer: DeckLine };
        /** Open a table */
        "/v1/tables": { body: [body: NewTable]; answer: TableView };
        /** See what a code or a link of either game invites to */
        "/v1/invites/preview": { body: [body: AnyInvite]; answer: InvitePreview };
        /** Sit down, or with a typed code at a running table, knock */
        "/v1/tables/join": { body: [body: JoinTableRequest]; answer: TableView | Knocked };
        /** Add a dare of your own to the deal */
        "/v1/tables/{table}/dares": { body: [body: NewDare]; answer: TableView };
        /** Deal the hands and start the term */
        "/v1/tables/{table}/start": { body: []; answer: TableView };
        /** Get a URL for one connection within 60 seconds */
        "/v1/tickets": { body: []; answer: SocketTicket };
        /** Serve a card from your hand */
        "/v1/tables/{table}/cards/{card}/serve": { body: [body: ServeRequest]; answer: TableView };
        /** Accept: the card is pending */
        "/v1/tables/{table}/cards/{card}/accept": { body: []; answer: TableView };
        /** Remind its target of a pending card that you sent */
        "/v1/tables/{table}/cards/{card}/nudge": { body: []; answer: TableView };
        /** Mark a pending card done */
        "/v1/tables/{table}/cards/{card}/fulfil": { body: []; answer: TableView };
        /** Take back your marking a card done */
        "/v1/tables/{table}/cards/{card}/unfulfil": { body: []; answer: TableView };
        /** Counter: send the card back */
        "/v1/tables/{table}/cards/{card}/counter": { body: []; answer: TableView };
        /** Shield: the card leaves the game */
        "/v1/tables/{table}/cards/{card}/shield": { body: []; answer: TableView };
        /** Refuse: its sender steals a card */
        "/v1/tables/{table}/cards/{card}/refuse": { body: []; answer: TableView };
        /** Veto a card, at no cost */
        "/v1/tables/{table}/cards/{card}/veto": { body: [body: VetoRequest]; answer: TableView };
        /** Report a card */
        "/v1/tables/{table}/cards/{card}/report": { body: [body: ReportRequest]; answer: TableView };
        /** Say something about a served card */
        "/v1/tables/{table}/cards/{card}/notes": { body: [body: NoteRequest]; answer: TimelineEntry };
        /** Report a note */
        "/v1/tables/{table}/notes/{note}/report": { body: [body: ReportRequest]; answer: null };
        /** Mark notices as read */
        "/v1/me/notices/read": { body: [body: ReadRequest]; answer: null };
        /** Replace the link and the code */
        "/v1/tables/{table}/invite": { body: []; answer: TableView };
        /** Seat somebody who is knocking */
        "/v1/tables/{table}/players/{player}/admit": { body: []; answer: TableView };
        /** Turn away somebody who is knocking */
        "/v1/tables/{table}/players/{player}/decline": { body: []; answer: TableView };
        /** Remove a player for good and replace the invite, or bar a knocker */
        "/v1/tables/{table}/players/{player}/remove": { body: []; answer: TableView };
        /** Move the end, or reopen the table */
        "/v1/tables/{table}/extend": { body: [body: ExtendRequest]; answer: TableView };
        /** Make another seated player the host */
        "/v1/tables/{table}/players/{player}/host": { body: []; answer: TableView };
        /** Call the rematch; answers with the new table */
        "/v1/tables/{table}/rematch": { body: []; answer: TableView };
        /** Get up */
        "/v1/tables/{table}/leave": { body: []; answer: null };
        /** Open a lobby that invites this table's players */
        "/v1/tables/{table}/again": { body: [body: SequelRequest]; answer: TableView };
        /** Take the seat that you are invited to */
        "/v1/tables/{table}/join": { body: [body: TakeSeatRequest]; answer: TableView };
        /** Try a table alone, against a bot */
        "/v1/tables/practice": { body: [body: NewPractice]; answer: TableView };
        /** End a practice table now */
        "/v1/tables/{table}/end": { body: []; answer: TableView };
        /** Open a match, or challenge a friend */
        "/v1/matches": { body: [body: CreateMatchRequest]; answer: MatchView };
        /** Take the other seat */
        "/v1/matches/join": { body: [body: InviteRequest]; answer: MatchView };
        /** Watch the match that an invite's evening has come to */
        "/v1/matches/watch": { body: [body: InviteRequest]; answer: MatchView };
        /** Give up */
        "/v1/matches/{match}/resign": { body: []; answer: MatchView };
        /** Play again */
        "/v1/matches/{match}/rematch": { body: []; answer: MatchView };
        /** Say yes to a challenge or a rematch */
        "/v1/matches/{match}/accept": { body: []; answer: MatchView };
        /** Call a match off before its first flip, with no winner */
        "/v1/matches/{match}/decline": { body: []; answer: MatchView };
        /** Say no to an invite */
        "/v1/matches/decline": { body: [body: InviteRequest]; answer: null };
        /** Report a player to the operator */
        "/v1/players/{player}/report": { body: [body: ReportRequest]; answer: null };
    };
    PUT: {
        /** Keep this token in a cookie too */
        "/v1/me/cookie": { body: []; answer: null };
        /** Replace a deck of yours; tables already dealt keep it as it was */
        "/v1/decks/{deck}": { body: [body: NewDeck]; answer: SavedDeck };
        /** Change your limit */
        "/v1/tables/{table}/limit": { body: [body: LimitRequest]; answer: TableView };
        /** Ask to play next */
        "/v1/matches/{match}/line": { body: []; answer: MatchView };
        /** Block a player */
        "/v1/me/blocks/{player}": { body: []; answer: null };
        /** Mute a table */
        "/v1/me/mutes/{table}": { body: []; answer: null };
    };
    PATCH: {
        /** Change your profile */
        "/v1/me": { body: [body: PlayerChanges]; answer: Player };
        /** Say whom a deck of yours is for */
        "/v1/decks/{deck}": { body: [body: DeckChanges]; answer: SavedDeck };
        /** Change the name and who may invite or, in the lobby, what is dealt */
        "/v1/tables/{table}": { body: [body: TableChanges]; answer: TableView };
    };
    DELETE: {
        /** Delete your account, for good */
        "/v1/me": { body: []; answer: null };
        /** Remove your address, and any that waits for its code */
        "/v1/me/email": { body: []; answer: null };
        /** End all your link codes */
        "/v1/me/link": { body: []; answer: null };
        /** End one of your sessions */
        "/v1/me/sessions/{session}": { body: []; answer: null };
        /** Stop pushes to a device */
        "/v1/me/devices/{device}": { body: []; answer: null };
        /** Remove a passkey, so that it signs nobody in */
        "/v1/me/passkeys/{passkey}": { body: []; answer: null };
        /** Delete a deck of yours; tables already dealt keep it */
        "/v1/decks/{deck}": { body: []; answer: null };
        /** End a deck's link; copies already taken stay */
        "/v1/decks/{deck}/gift": { body: []; answer: null };
        /** Take back a dare that you wrote */
        "/v1/tables/{table}/dares/{dare}": { body: []; answer: TableView };
        /** Delete your note */
        "/v1/tables/{table}/notes/{note}": { body: []; answer: null };
        /** Take back your knock */
        "/v1/tables/{table}/knock": { body: []; answer: null };
        /** Say no to an invitation */
        "/v1/tables/{table}/invitation": { body: []; answer: null };
        /** Give up your turn */
        "/v1/matches/{match}/line": { body: []; answer: MatchView };
        /** Send a watcher away for the evening, or stop watching */
        "/v1/matches/{match}/watchers/{player}": { body: []; answer: null };
        /** Say that you have read a warning */
        "/v1/me/warnings/{warning}": { body: []; answer: null };
        /** Lift your block on a player */
        "/v1/me/blocks/{player}": { body: []; answer: null };
        /** Hear from a table again */
        "/v1/me/mutes/{table}": { body: []; answer: null };
    };
}
