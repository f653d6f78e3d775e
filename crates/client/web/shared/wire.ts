// Made from /api/openapi.json by tests/browser/api-types.spec.ts.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description One of a day's boards or a lower floor, with the objects that are live. */
        Board: {
            /**
             * Format: int32
             * @description The hour that it shows, counted from the day's start.
             */
            activeHour: number;
            /**
             * Format: int32
             * @description Live Menace objects.
             */
            activeTrapCount: number;
            /** @description How many boards its day has. */
            boards: number;
            /** @description What scores are multiplied by. */
            cruelty: components["schemas"]["Cruelty"];
            /** @description Its date. For a lower floor, the day that it is of. */
            day: components["schemas"]["Day"];
            /**
             * Format: int32
             * @description 1 on the community's first day.
             */
            dayNumber: number;
            /** @description Whether this is the demo day. */
            demo: boolean;
            /**
             * Format: int64
             * @description Marbles dropped on it so far.
             */
            drops: number;
            /** @description Cells that stay empty. */
            gates: components["schemas"]["Cell"][];
            /** @description Unique across days. */
            id: components["schemas"]["BoardId"];
            /** @description What players call it. A board's successor has the same name. */
            name: string;
            /** @description The live objects. */
            objects: components["schemas"]["Object"][];
            /**
             * Format: int32
             * @description The score of getting home at that cruelty. Medals are earned against it.
             */
            par: number;
            /** @description Names this board and this set of live objects. */
            revision: components["schemas"]["Revision"];
            /**
             * Format: int32
             * @description The rules under which it is played and replayed.
             */
            rulesVersion: number;
            source?: components["schemas"]["BoardId"] | null;
            terrain: components["schemas"]["Cell"][];
            /** @description Recent runs, oldest first. Tied to `rulesVersion`. */
            trails: components["schemas"]["Trail"][];
            /**
             * Format: int32
             * @description How many of those make the greatest cruelty.
             */
            trapCap: number;
            /** @description Players' objects whose hour has yet to come. */
            waiting: components["schemas"]["Object"][];
        };
        /**
         * @description One of a day's boards. In JSON it is a string: `2026-12-25` for the day's first, and
         *     `2026-12-25-b1` for the next. `2026-12-25-floor` is the lower floor that the day leaves behind.
         *     A first board is stored just as its day is.
         */
        BoardId: string;
        /** @description A cell of the 9 × 24 board. Cells sort from the top row down, and from left to right. */
        Cell: {
            /** Format: int32 */
            c: number;
            /** Format: int32 */
            r: number;
        };
        /**
         * Format: int32
         * @description A column to drop a marble in, from 0 to 8.
         */
        Column: number;
        /** @description What any page may know of its community. */
        CommunityInfo: {
            /** @description Today. */
            day: components["schemas"]["Day"];
            /**
             * Format: int64
             * @description The Unix time at which it ends. That is over 24 hours later if the host has just moved
             *     the day's start.
             */
            dayEndsMs: number;
            /**
             * Format: int64
             * @description The Unix time at which today started.
             */
            dayStartsMs: number;
            /** @description The ids of the games that are on. */
            games: string[];
            /** @description Plain text. */
            name?: string | null;
            /** @description Missing one of these breaks no streak. */
            restDays: components["schemas"]["Weekday"][];
        };
        /**
         * Format: double
         * @description From 1.0 to 4.0, in tenths. On the wire it is a number such as `2.7`.
         */
        Cruelty: number;
        /**
         * Format: date
         * @description A date. It is `2026-12-25` in JSON, and a count of days in stored values.
         */
        Day: string;
        /** @description A marble that got home today, and waits to fall on. */
        Descent: {
            /** @description The run that got home. */
            after: components["schemas"]["RunId"];
            /** @description Where it falls next. */
            next: components["schemas"]["Floor"];
            /**
             * Format: int32
             * @description Its score so far.
             */
            total: number;
        };
        /**
         * @description Left or right, for a fan or a nudge.
         * @enum {string}
         */
        Direction: "left" | "right";
        /** @description The score of first-floor deaths between the caller and another player. */
        Feud: {
            /**
             * Format: int32
             * @description How often the caller's objects killed that player.
             */
            killed: number;
            /**
             * Format: int32
             * @description How often that player's objects killed the caller.
             */
            killedBy: number;
            /** @description How often that player has lately dropped down each column. Empty if it is muted. */
            lanes: number[];
            /** @description Whether the caller has muted it. */
            muted: boolean;
            /** @description Plain text. */
            name: string;
            /** @description Whether that player leads the caller by most, of the feuds with a death in the last week. */
            nemesis: boolean;
            playerId: string;
        };
        Feuds: {
            /** @description The caller's 30 latest, the latest first. */
            feuds: components["schemas"]["Feud"][];
        };
        /** @description A floor of today's descent. */
        Floor: {
            board: components["schemas"]["BoardId"];
            /**
             * Format: int32
             * @description From 1.
             */
            floor: number;
        };
        /** @description All that decides a run, besides the board. */
        Inputs: {
            /** @description Where the player aimed. */
            aimCol: components["schemas"]["Column"];
            /** @description What the player did in flight. */
            nudges: components["schemas"]["Nudges"];
            /** @description What the server dealt. */
            spin: components["schemas"]["Spin"];
        };
        /**
         * @description What an object is. It prints as, and parses from, its name on the wire.
         * @enum {string}
         */
        Kind: "spike" | "crusher" | "magnet" | "fan" | "cushion" | "booster" | "coin" | "bumper";
        /** @description A player, as of today. */
        Me: {
            /** @description Whether a moderator has banned them. */
            banned: boolean;
            /**
             * Format: int32
             * @description Their best total today, or 0.
             */
            bestScore: number;
            /** @description Their board today. Until their first drop, a friend's link may change it. */
            board: components["schemas"]["BoardId"];
            /** @description Whether they can plant or back now. A stake left from yesterday counts. */
            canStake: boolean;
            /** @description Today. */
            day: components["schemas"]["Day"];
            /** @description Those of them that may fall on. */
            descents: components["schemas"]["Descent"][];
            /**
             * Format: int32
             * @description Missed days that the streak can survive.
             */
            freezes: number;
            /**
             * Format: int32
             * @description How many of the house's traps they may still place today, once they have planted.
             */
            lent: number;
            /**
             * Format: int32
             * @description Marbles not yet spent.
             */
            marblesLeft: number;
            /** @description Their name, as plain text. */
            name: string;
            playerId: string;
            /** @description Whether they have played on one of the 30 days before today. */
            returning: boolean;
            /** @description Today's marbles that have finished a floor, in order. */
            runs: components["schemas"]["RunSummary"][];
            stake?: components["schemas"]["ObjectId"] | null;
            /** @description Whether today's stake is used. */
            staked: boolean;
            /**
             * Format: int32
             * @description Days in their streak.
             */
            streak: number;
            yesterdaysBoard?: components["schemas"]["BoardId"] | null;
        };
        /** @description Who is asking, and when. */
        MeAnswer: {
            /**
             * @description The board to show them. A visitor is dealt one anew each time, and can ask for it with
             *     their first drop.
             */
            board: components["schemas"]["BoardId"];
            /**
             * @description Whether no link can change it: there is no other, they have dropped today, or an object
             *     of theirs stands there.
             */
            boardIsFixed: boolean;
            community: components["schemas"]["CommunityInfo"];
            /**
             * Format: int32
             * @description The marbles that they can drop today. Deleting one's data gives none back.
             */
            marblesLeft: number;
            me?: components["schemas"]["Me"] | null;
            /**
             * Format: int64
             * @description The server's Unix time, which countdowns should follow.
             */
            nowMs: number;
        };
        /** @description A player has killed their nemesis. */
        Notice: {
            day: components["schemas"]["Day"];
            /** @description Plain text. */
            name: string;
            /** @description The other player. */
            playerId: string;
            /** @description The death. */
            replay: components["schemas"]["Replay"];
            /** @description Whether the caller took the revenge, and did not suffer it. */
            taken: boolean;
        };
        /** @description A push from the player. */
        Nudge: {
            dir: components["schemas"]["Direction"];
            /**
             * Format: int32
             * @description How many ticks had passed since the release. A nudge after the end does nothing.
             */
            tick: number;
        };
        /** @description At most two nudges, in order of time. */
        Nudges: components["schemas"]["Nudge"][];
        /** @description An object with its name and its counts. */
        Object: {
            /**
             * Format: int32
             * @description How many players have applauded its name.
             */
            applause: number;
            /** @description The planter's name, as plain text. */
            author: string;
            /** Format: int64 */
            backers: number;
            cell: components["schemas"]["Cell"];
            /** @description Whether no player placed it. */
            house: boolean;
            /** @description Unique across days. An object keeps it on every board on which it stands. */
            id: components["schemas"]["ObjectId"];
            /**
             * Format: int64
             * @description On this board. A lower floor goes on from the count of the board that it was.
             */
            kills: number;
            /** @description Whether it is a trap that the house lent to its planter. */
            lent: boolean;
            /** @description Plain text. Empty for the twin of a purged object. */
            name: string;
            /**
             * Format: int32
             * @description The hour of its day at which it goes live. For tomorrow's objects, the latest that can be.
             */
            releaseHour: number;
            /**
             * Format: int32
             * @description 0, or 1 for a fan that blows left.
             */
            rot: number;
            /**
             * Format: int64
             * @description Counted as kills are.
             */
            saves: number;
            type: components["schemas"]["Kind"];
        };
        ObjectId: string;
        /** @enum {string} */
        Outcome: "killed" | "goal" | "stuck";
        /** @description `[x, y]` in tenths of a cell. Tied to the version of the rules. */
        Point: number[];
        /** @description What the page of a Reddit post should show. */
        PostAnswer: {
            /** @description Whether to offer the moderators' page. */
            isModerating: boolean;
            pastDay?: components["schemas"]["Day"] | null;
            /** @description The address of today's post, if there is one and this is not it. */
            todayUrl?: string | null;
        };
        /** @description All that is needed to watch a run again. */
        Replay: {
            /** @description With `revision`, the board to load. */
            board: components["schemas"]["BoardId"];
            /** @description The day to which the run belongs. */
            day: components["schemas"]["Day"];
            /** @description What the player did. */
            inputs: components["schemas"]["Inputs"];
            /** @description The objects that were live. */
            revision: components["schemas"]["Revision"];
        };
        /** @description What became of a stake. */
        Report: {
            /** @description Whether the player backed it, and did not plant it. */
            backed: boolean;
            /** @description That board. */
            board: components["schemas"]["BoardId"];
            /** @description The name of that board. */
            boardName: string;
            /** @description The object's first day on a board on which anyone dropped, or today if none has come. */
            day: components["schemas"]["Day"];
            /**
             * Format: int64
             * @description Drops while it was live.
             */
            drops: number;
            /** @description Why it earned nothing, if its day is over and it did not. Plain text. */
            excuse?: string | null;
            /** @description Whether that day is over. */
            final: boolean;
            /** @description One sentence of plain text. */
            headline: string;
            /** @description Whether that board was the best of several, and so became a lower floor. */
            honoured: boolean;
            /** @description Whether it has a name that the player typed and can remove, shown or not. */
            named: boolean;
            /** @description The object, with its counts of that day. */
            object: components["schemas"]["Object"];
            /** @description The same for `others`, in the two newest reports. */
            otherVictims: components["schemas"]["Victim"][];
            /** @description The player's other objects there that earned something: lent traps, and survivors. */
            others: components["schemas"]["Object"][];
            /**
             * Format: int32
             * @description Kills and saves for each 100 drops while it was live. For a bumper under version 1 of
             *     the rules, kicks for each 100 drops without nudges.
             */
            perHundred: number;
            /**
             * Format: int64
             * @description The planter's place on the Menace or Angel ladder, if they are on it.
             */
            rank?: number | null;
            /**
             * Format: int64
             * @description Places gained since the previous report on the same ladder.
             */
            rankChange?: number | null;
            /**
             * Format: int64
             * @description How many are on that ladder.
             */
            rankOf: number;
            /** @description False while it is news. */
            seen: boolean;
            /** @description Whom it killed or saved there, newest first: the last ten of those who may be named. */
            victims: components["schemas"]["Victim"][];
        };
        /** @description A player's reports of the last 30 days. */
        Reports: {
            /** @description Revenge that they took or suffered, and have yet to see, newest first. */
            notices: components["schemas"]["Notice"][];
            /** @description What they planted or backed for today or tomorrow, and a moderator has purged. */
            purged: components["schemas"]["Object"][];
            /** @description Newest first. */
            reports: components["schemas"]["Report"][];
            sample?: components["schemas"]["Report"] | null;
        };
        /**
         * Format: int64
         * @description Names one set of live objects and, given the day of a run, its board. A double holds it exactly.
         */
        Revision: number;
        /** @description 1 to 64 of `A-Z a-z 0-9 _ -`, chosen by the client and scoped to the player. */
        RunId: string;
        /** @description How far a marble has got. */
        RunSummary: {
            /**
             * Format: int32
             * @description The deepest row reached there.
             */
            depth: number;
            /**
             * Format: int32
             * @description The last floor that it has finished, from 1.
             */
            floor: number;
            killer?: components["schemas"]["Cell"] | null;
            /** @description How that floor ended. */
            outcome: components["schemas"]["Outcome"];
            /**
             * Format: int32
             * @description Over all its floors.
             */
            score: number;
        };
        /**
         * Format: int32
         * @description One of the 16 ways in which a marble can leave the hand.
         */
        Spin: number;
        /** @description A recent run. Tied to `rulesVersion`. */
        Trail: {
            outcome: components["schemas"]["Outcome"];
            /** @description A point every ten ticks, and the last. */
            points: components["schemas"]["Point"][];
        };
        /** @description A player whose marble an object killed or saved. */
        Victim: {
            /** @description Plain text. */
            name: string;
            playerId: string;
            replay: components["schemas"]["Replay"];
            /** @description Whether it saved the marble. */
            saved: boolean;
        };
        /** @enum {string} */
        Weekday: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Board = components['schemas']['Board'];
export type BoardId = components['schemas']['BoardId'];
export type Cell = components['schemas']['Cell'];
export type Column = components['schemas']['Column'];
export type CommunityInfo = components['schemas']['CommunityInfo'];
export type Cruelty = components['schemas']['Cruelty'];
export type Day = components['schemas']['Day'];
export type Descent = components['schemas']['Descent'];
export type Direction = components['schemas']['Direction'];
export type Feud = components['schemas']['Feud'];
export type Feuds = components['schemas']['Feuds'];
export type Floor = components['schemas']['Floor'];
export type Inputs = components['schemas']['Inputs'];
export type Kind = components['schemas']['Kind'];
export type Me = components['schemas']['Me'];
export type MeAnswer = components['schemas']['MeAnswer'];
export type Notice = components['schemas']['Notice'];
export type Nudge = components['schemas']['Nudge'];
export type Nudges = components['schemas']['Nudges'];
export type Object = components['schemas']['Object'];
export type ObjectId = components['schemas']['ObjectId'];
export type Outcome = components['schemas']['Outcome'];
export type Point = components['schemas']['Point'];
export type PostAnswer = components['schemas']['PostAnswer'];
export type Replay = components['schemas']['Replay'];
export type Report = components['schemas']['Report'];
export type Reports = components['schemas']['Reports'];
export type Revision = components['schemas']['Revision'];
export type RunId = components['schemas']['RunId'];
export type RunSummary = components['schemas']['RunSummary'];
export type Spin = components['schemas']['Spin'];
export type Trail = components['schemas']['Trail'];
export type Victim = components['schemas']['Victim'];
export type Weekday = components['schemas']['Weekday'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
