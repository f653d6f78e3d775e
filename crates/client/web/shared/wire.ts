// Made from /api/openapi.json by tests/browser/api-types.spec.ts.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description One of a day's boards or a lower floor, with the objects that are live. */
        Board: {
            /**
             * Format: int32
             * @description The UTC hour that it shows.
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
            /** @description Its UTC date. For a lower floor, the day that it is of. */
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
         * Format: double
         * @description From 1.0 to 4.0, in tenths. On the wire it is a number such as `2.7`.
         */
        Cruelty: number;
        /**
         * Format: date
         * @description A UTC date. It is `2026-12-25` in JSON, and a count of days in stored values.
         */
        Day: string;
        /**
         * @description What an object is. It prints as, and parses from, its name on the wire.
         * @enum {string}
         */
        Kind: "spike" | "crusher" | "magnet" | "fan" | "cushion" | "booster" | "coin" | "bumper";
        /** @description An object with its name and its counts. */
        Object: {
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
             * @description The UTC hour at which it goes live. For tomorrow's objects, the latest that can be.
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
        /**
         * Format: int64
         * @description Names one set of live objects and, given the day of a run, its board. A double holds it exactly.
         */
        Revision: number;
        /** @description A recent run. Tied to `rulesVersion`. */
        Trail: {
            outcome: components["schemas"]["Outcome"];
            /** @description A point every ten ticks, and the last. */
            points: components["schemas"]["Point"][];
        };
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
export type Cruelty = components['schemas']['Cruelty'];
export type Day = components['schemas']['Day'];
export type Kind = components['schemas']['Kind'];
export type Object = components['schemas']['Object'];
export type ObjectId = components['schemas']['ObjectId'];
export type Outcome = components['schemas']['Outcome'];
export type Point = components['schemas']['Point'];
export type PostAnswer = components['schemas']['PostAnswer'];
export type Revision = components['schemas']['Revision'];
export type Trail = components['schemas']['Trail'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
