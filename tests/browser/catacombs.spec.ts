import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { hardwareAgent, openSshAgent } from "../support/agents.ts";
import { expectAccessible } from "../support/axe.ts";
import { expect, test } from "../support/index.ts";
import { doubleTap } from "../support/presses.ts";
import { required } from "../support/required.ts";
import { makeKey, SshUser } from "../support/ssh.ts";

const PHONE_COLUMNS = 44;

const screenOf = (page: Page) => page.locator(".xterm-rows");

/** Taps the cells in which some words show, as a finger would. */
async function tapText(page: Page, text: string) {
  const row = screenOf(page).locator("> div", { hasText: text }).first();
  const cells = (await row.innerText()).replaceAll("\u00a0", " ");
  const box = required(await row.boundingBox());
  await page.touchscreen.tap(box.x + (box.width * (cells.indexOf(text) + 1)) / PHONE_COLUMNS, box.y + box.height / 2);
}

/** Defends against a killing blow, drinks when badly hurt, and else uses a skill while they last. */
function tactic(screen: string) {
  if (!screen.includes("Your move")) return "";
  if (screen.includes("LETHAL")) return "d";
  const hp = Number(/ you │\n.* (\d+)\/\d+ │/.exec(screen)?.[1]);
  if (hp < 35 && !screen.includes("Potion ×0")) return "p";
  return /Skills ×[1-9]/.test(screen) ? "s" : "a";
}

/** A plain player's next key, read from the hints on the last row. */
function move(screen: string, isLeader: boolean, wantsStairs: boolean) {
  const hints = screen.trimEnd().split("\n").at(-1) ?? "";
  if (hints.includes("A Attack")) return tactic(screen);
  // Dungeons are random, so a party may fall. It then sets out again.
  if (hints.includes("R Play again")) return "r";
  if (hints.includes("Class")) return hints.includes("Enter Ready") ? "\r" : "";
  if (hints.includes("D Done")) return "d";
  if (hints.includes("Pick")) return "\x1b[A\r";
  if (!isLeader || !hints.includes("I Invite")) return "";
  return wantsStairs && / E (To stairs|Go down)/.test(hints) ? "e" : "\r";
}

test("OpenSSH and Chromium win a fight, come back from a cut, and go on after a restart", async ({ page, server, scratchDir }) => {
  test.slow();
  const errors: string[] = [];
  page.on("console", (message) => message.text().includes("Content Security") && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  const user = new SshUser(scratchDir, server.sshPort, "ed25519");
  let ada = user.connect();
  const bob = screenOf(page);

  await expect.poll(ada.text).toContain("What do they call you?");
  ada.type("Ada\rh");
  await expect.poll(ada.text).toContain("Friends join with this code");
  const code = /Room (\w{4})/.exec(ada.text())?.[1];
  ada.type("i");
  await expect.poll(ada.text).toContain(`ssh -p ${server.sshPort} room-${code}@127.0.0.1`);
  const link = required(/http:\S+/.exec(ada.text()))[0];
  ada.type("\r");

  await page.goto(link);
  await expect(page.locator("#ssh")).toContainText(`ssh -p ${server.sshPort} 127.0.0.1`);
  await expect(bob).toContainText("What do they call you?");
  await page.keyboard.type("Bob\n");
  // A click beside the game must not leave the keys dead.
  await page.getByRole("heading").click();
  await page.keyboard.type("tHello from a browser\n\n");
  await expect.poll(ada.text).toContain("<Bob> Hello from a browser");
  ada.type("\r");

  let hasWon = false;
  const playUntil = async (isDone: () => boolean) => {
    const step = async () => {
      hasWon ||= ada.text().includes("The room is yours.");
      if (isDone()) return true;
      ada.type(move(ada.text(), true, hasWon));
      const keys = move((await bob.locator("> div").allInnerTexts()).join("\n").replaceAll("\u00a0", " "), false, false);
      if (keys.startsWith("\x1b")) await page.keyboard.press("ArrowUp");
      await page.keyboard.type(keys.replace("\x1b[A", ""));
      return false;
    };
    await expect.poll(step, { intervals: [200], timeout: 120_000 }).toBe(true);
  };

  await playUntil(() => ada.text().includes("Your move"));
  await ada.cut();
  await expect(bob).toContainText(/Ada\s+away/);
  ada = user.connect();
  await expect.poll(ada.text).toMatch(/Ada +you[^]*│ Bob/);
  await expect(bob).not.toContainText(/Ada\s+away/);

  await playUntil(() => hasWon && /Floor [2-9]\/20/.test(ada.text()));
  const floor = /Floor (\d+)\/20/.exec(ada.text())?.[1];
  await server.stop();
  await expect.poll(ada.text).toContain("The server is stopping");
  await expect(page.getByRole("status")).toBeVisible();
  await expectAccessible(page, "a lost connection");
  await server.start();

  // The page comes back by itself, into the room of its address, and ssh would refuse another host key.
  await expect(page.getByRole("status")).toBeHidden();
  await expect(bob).toContainText(`Floor ${floor}/20`);
  ada = user.connect();
  await expect.poll(ada.text).toMatch(new RegExp(`Floor ${floor}/20.*Room ${code}[^]*Ada +you[^]*│ Bob +│`));
  await playUntil(() => !ada.text().includes(" 1 of "));
  await ada.cut();
  expect(errors).toEqual([]);
});

test("SSH knows an RSA key again, takes a guest, and leaves the terminal as it was", async ({ server, scratchDir }) => {
  const user = new SshUser(scratchDir, server.sshPort, "rsa");
  const first = user.connect();
  first.emulator.write("$ ssh\r\n");
  const modes = { ...first.emulator.modes };
  await expect.poll(first.text).toContain("What do they call you?");
  first.type("Rosa\rq");
  expect(await first.ended).toBe(0);
  await expect.poll(first.text).toMatch(/^\$ ssh\nFarewell/);
  await expect.poll(first.text).toContain(`This community is at ${server.url}`);
  expect(first.emulator.modes).toEqual(modes);

  const [again, guest] = [user.connect(), new SshUser(scratchDir, server.sshPort).connect()];
  await expect.poll(again.text).toMatch(/Lobby.*Rosa/);
  await expect.poll(guest.text).toContain("You are a guest");
  guest.type(`\x1b[200~${"x".repeat(4_000_000)}\x1b[201~\x15Gus\r`);
  await expect.poll(guest.text).toMatch(/Lobby.*Gus/);
  await Promise.all([again.cut(), guest.cut()]);
});

/** Takes a name, quits, and is known by it on coming back. */
async function expectPlayer(user: SshUser, name: string) {
  const first = user.connect();
  await expect.poll(first.text).toContain("What do they call you?");
  first.type(`${name}\rq`);
  expect(await first.ended).toBe(0);
  await expectKnown(user, name);
}

async function expectKnown(user: SshUser, name: string) {
  const terminal = user.connect();
  await expect.poll(terminal.text).toMatch(new RegExp(`Lobby.*${name}`));
  await terminal.cut();
}

for (const keyType of ["ecdsa-256", "ecdsa-384", "ecdsa-521"] as const) {
  test(`an SSH key of ${keyType} is a player`, async ({ server, scratchDir }) => {
    await expectPlayer(new SshUser(scratchDir, server.sshPort, keyType), "Edna");
  });
}

for (const kind of ["ed25519", "ecdsa"] as const) {
  test(`an SSH key of ${kind} in hardware is a player`, async ({ server, scratchDir }) => {
    const agent = await hardwareAgent(join(scratchDir, "agent"), kind);
    await expectPlayer(new SshUser(scratchDir, server.sshPort, agent), "Tova").finally(agent.stop);
  });
}

test("an SSH agent with twelve keys is the player of its first", async ({ server, scratchDir }) => {
  const keys = Array.from({ length: 12 }, (_, index) => makeKey(join(scratchDir, `key${index}`), "ecdsa-256"));
  const agent = await openSshAgent(join(scratchDir, "agent"), keys);
  await expectPlayer(new SshUser(scratchDir, server.sshPort, agent), "Dozen").finally(agent.stop);
});

test("an SSH certificate is the player of the key inside it", async ({ server, scratchDir }) => {
  const user = new SshUser(scratchDir, server.sshPort, "ed25519");
  await expectPlayer(user, "Cora");
  const key = join(scratchDir, "id_ed25519");
  execFileSync("ssh-keygen", ["-q", "-s", makeKey(join(scratchDir, "authority"), "ed25519"), "-I", "cora", key]);
  await expectKnown(user.with("PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"), "Cora");
});

test("SSH offers the game and nothing else", ({ server, scratchDir }) => {
  const user = new SshUser(scratchDir, server.sshPort, "ed25519");
  const refusal = (why: string) => ({ stdout: "", stderr: expect.stringContaining(why) });
  expect(user.run([], "echo", "hello")).toMatchObject({ ...refusal("runs no commands"), status: 1 });
  expect(user.run(["-T"])).toMatchObject({ ...refusal("needs a terminal"), status: 1 });
  expect(user.run(["-s"], "sftp")).toMatchObject(refusal("subsystem request failed"));
  expect(user.run(["-W", new URL(server.url).host])).toMatchObject(refusal("forwarding failed"));
});

test("a browser whose sign-up is refused plays as a guest, and is told why in its own terms", async ({ page, server }) => {
  const refusal = { status: "error", code: "RATE_LIMITED", message: "Too many sign-ups." };
  await page.route("**/api/session", (route) => route.fulfill({ status: 429, json: refusal }));
  await page.goto(`${server.url}/catacombs`);
  await expect(screenOf(page)).toContainText("You are a guest");
  await expect(screenOf(page)).not.toContainText("ssh-keygen");
  await expect(page.getByRole("alert")).toContainText("Too many sign-ups. Until you reload, you play as a guest.");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a newcomer gets into the dungeon and chats, by touch alone", async ({ page, server }) => {
    const tap = (name: string) => page.getByRole("button", { name, exact: true }).tap();
    await page.goto(`${server.url}/catacombs`);
    await page.getByLabel("Nickname").fill("Thumbs");
    await expectAccessible(page, "the nickname");
    await tap("Go in");
    await tapText(page, "Play with bots");
    await tapText(page, "Mage");
    await expect(screenOf(page)).toContainText(/Thumbs \(you\)\s+Mage/);
    await tap("Start");
    await tap("Chat");
    await page.getByLabel("Say something").fill("Mind the slime");
    await tap("Send");
    await expect(screenOf(page)).toContainText("<Thumbs> Mind the slime");
    await expectAccessible(page, "the map");
    await tap("Help");
    await expect(screenOf(page)).toContainText("What the map shows");
    await expectAccessible(page, "the help");
    await tap("Back");
    await tap("Explore");
    await expect(screenOf(page)).toContainText("Floor 1/20");
    await expect(screenOf(page)).toBeInViewport({ ratio: 1 });
  });

  test("an invitation can be copied, and its ssh line leads into the room", async ({ page, context, server, scratchDir }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const copied = async (what: string) => {
      await button(page, `Copy ${what}`).tap();
      await expect(button(page, `Copied ${what}`)).toBeVisible();
      return page.evaluate(() => navigator.clipboard.readText());
    };
    await enterLobby(page, server.url);
    await tapText(page, "Host a room");
    await button(page, "Invite").tap();
    await expectAccessible(page, "the invitation");
    expect(await copied("link")).toBe(`${server.url}/catacombs?room=${await copied("code")}`);
    const friend = new SshUser(scratchDir, server.sshPort).connect((await copied("ssh line")).split(" ").at(-1));
    await expect.poll(friend.text).toContain("What do they call you?");
    friend.type("Gus\r");
    await expect.poll(friend.text).toMatch(/Thumbs[^]*Gus \(you\)/);
    await friend.cut();
  });

  test("the keyboard crops the game and does not shrink its type", async ({ page, server }) => {
    await enterLobby(page, server.url);
    const typeSize = () => screenOf(page).evaluate((rows) => getComputedStyle(rows).fontSize);
    await button(page, "Choose").tap();
    await button(page, "Chat").tap();
    await expect(page.getByLabel("Say something")).toBeFocused();
    const before = await typeSize();
    await page.setViewportSize({ width: 360, height: 340 });
    await page.getByLabel("Say something").fill("Still legible");
    await expect(screenOf(page).getByText("Still legible")).toBeInViewport();
    expect(await typeSize()).toBe(before);
  });

  const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

  async function enterLobby(page: Page, url: string) {
    await page.goto(`${url}/catacombs`);
    await page.getByLabel("Nickname").fill("Thumbs");
    await button(page, "Go in").tap();
    await expect(button(page, "Choose")).toBeVisible();
  }

  test("a double tap on Delete my record only asks, and the answer is in another place", async ({ page, server }) => {
    await enterLobby(page, server.url);
    await button(page, "Up").tap();
    await button(page, "Up").tap();
    await expect(screenOf(page)).toContainText(/► Delete my record/);
    const asked = required(await button(page, "Choose").boundingBox());
    await doubleTap(button(page, "Choose"), () => expect(button(page, "Delete")).toBeVisible());
    await expectAccessible(page, "the question");
    await expect(screenOf(page)).toContainText("Delete your record?");
    const answer = required(await button(page, "Delete").boundingBox());
    expect(answer.x + answer.width).toBeLessThanOrEqual(asked.x);

    await button(page, "Delete").tap();
    await expect(screenOf(page)).toContainText("What do they call you?");
  });

  test("a double tap on Bag opens it, and one on Drop only asks", async ({ page, server }) => {
    await enterLobby(page, server.url);
    await button(page, "Choose").tap();
    await button(page, "Start").tap();
    await doubleTap(button(page, "Bag"), () => expect(button(page, "Drop")).toBeVisible());
    await doubleTap(button(page, "Drop"), () => expect(button(page, "Drop it")).toBeVisible());
    await expect(screenOf(page)).toContainText("Drop the Potion?");
    await button(page, "Keep").tap();
    await expect(screenOf(page)).toContainText("Bag, 2 of 10");

    await button(page, "Drop").tap();
    await button(page, "Drop it").tap();
    await expect(screenOf(page)).toContainText("Bag, 1 of 10");
  });
});
