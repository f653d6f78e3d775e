export function required<T>(value: T | undefined | null): T {
  if (value === undefined || value === null) throw new Error("a value that the test needs is missing");
  return value;
}
