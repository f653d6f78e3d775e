// Everything that the host says to the app goes through Devvit's own types, so that it can have no
// shape that Reddit's could not.

import { inspect } from "node:util";

/** A message's codec in `@devvit/protos`. */
export interface Shape {
  fromPartial(fields: never): object;
  encode(message: never): { finish(): Uint8Array };
  decode(bytes: Uint8Array): object;
}

export interface Service {
  fullName: string;
  methods: Record<string, { name: string; responseType: Shape }>;
}

/** The whole message as it would arrive. It throws on a field that the type lacks, or holds otherwise. */
export function conform(shape: Shape, fields: object) {
  const message = shape.decode(shape.encode(shape.fromPartial(fields as never) as never).finish());
  assertKept(fields, message, "the message");
  return message;
}

/** An event also has every part that its type has, as Reddit's do. */
export function conformEvent(shape: Shape, fields: object) {
  const missing = Object.keys(shape.fromPartial({} as never)).filter((field) => !(field in fields));
  if (missing.length > 0) throw new Error(`the event lacks ${missing.join(" and ")}`);
  return conform(shape, fields);
}

/** A plugin, by its service's name. A misshapen answer is also noted in `faults`, since the app may swallow it. */
export function serve(service: Service, methods: Record<string, (...args: never[]) => unknown>, faults: string[]) {
  const checked = Object.entries(methods).map(([name, answer]) => {
    const method = Object.values(service.methods).find((method) => method.name === name);
    if (!method) throw new Error(`${service.fullName} has no ${name}`);
    const call = async (...args: never[]) => {
      const fields = (await answer(...args)) ?? {};
      try {
        return conform(method.responseType, fields);
      } catch (error) {
        faults.push(`${name}: ${String(error)}`);
        throw error;
      }
    };
    return [name, call];
  });
  return { [service.fullName]: Object.fromEntries(checked) };
}

function assertKept(given: unknown, kept: unknown, path: string) {
  if (given === undefined || given === kept) return;
  const isNested = [given, kept].every((value) => typeof value === "object" && value !== null);
  if (!isNested) throw new Error(`${path} cannot be ${inspect(given)}`);
  if (given instanceof Date) return assertKept(given.getTime(), (kept as Date).getTime(), path);
  for (const [field, value] of Object.entries(given as object)) {
    assertKept(value, (kept as Record<string, unknown>)[field], `${path}.${field}`);
  }
}
