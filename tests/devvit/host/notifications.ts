// Reddit's notifications, which only some apps may use.

import { NotificationsDefinition } from "@devvit/protos/types/devvit/plugin/notifications/notifications_svc.js";
import { type Metadata, origin, required } from "./app.ts";
import { serve } from "./shapes.ts";

interface Notification {
  title: string;
  recipients: { userId: string; post: string }[];
}

export class FakeNotifications {
  isAllowed = false;
  readonly optedIn = new Set<string>();
  readonly sent: Notification[] = [];

  plugin(faults: string[]) {
    const caller = (metadata: Metadata) => `t2_${required(origin(metadata).user)}`;
    const methods = {
      OptInCurrentUser: (_: object, metadata: Metadata) => ({ success: Boolean(this.optedIn.add(caller(metadata))) }),
      OptOutCurrentUser: (_: object, metadata: Metadata) => ({ success: this.optedIn.delete(caller(metadata)) }),
      IsOptedIn: ({ userId }: { userId: string }) => ({ optedIn: this.optedIn.has(userId) }),
      ListOptedInUsers: ({ limit, after }: { limit: number; after?: string }) => {
        const all = [...this.optedIn];
        const start = all.indexOf(after ?? "") + 1;
        const userIds = all.slice(start, start + limit);
        return { userIds, next: start + limit < all.length ? userIds.at(-1) : undefined };
      },
      Enqueue: (notification: Notification) => {
        this.sent.push(notification);
        return { successCount: notification.recipients.length };
      },
    };
    const gate = (method: (...args: never[]) => object) => (...args: never[]) => {
      if (!this.isAllowed) throw new Error("7 PERMISSION_DENIED");
      return method(...args);
    };
    const gated = Object.entries(methods).map(([name, method]) => [name, gate(method)]);
    return serve(NotificationsDefinition, Object.fromEntries(gated), faults);
  }
}
