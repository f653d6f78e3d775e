// Reddit's time limits are for waiting on its services. Here one thread does the work of every
// instance and service, so the limits leave that work out, and a busy machine does not reach them.

/** How long this thread has had nothing to do. */
export function waitedMs() {
  return performance.eventLoopUtilization().idle;
}

/** A `setTimeout` that counts only such time. It may be late, and is never early. */
export function setPatientTimeout(callback: (...values: unknown[]) => void, ms = 0, ...values: unknown[]) {
  const dueMs = waitedMs() + ms;
  const timer = setTimeout(() => (waitedMs() < dueMs ? timer.refresh() : callback(...values)), ms);
  return timer;
}
