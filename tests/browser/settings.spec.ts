// The host's settings and figures, and what a stranger then meets.

import { readFile } from "node:fs/promises";
import { expectAccessible } from "../support/axe.ts";
import { SshUser } from "../support/ssh.ts";
import { Desk, dropHonestly, stranger } from "./desk.ts";
import { expect, MOD_TOKEN, PHONE, test } from "./game.ts";

const NAME = "<b>Tokyo</b> office";
const CODE = "open-sesame";
const headers = { Authorization: `Bearer ${MOD_TOKEN}` };

test.use({ ...PHONE, timezoneId: "Asia/Tokyo" });

test("a host in Tokyo sets up their office, and reads its figures", async ({ game: { page }, request, server }) => {
  await dropHonestly(await stranger(server), "a");
  const desk = new Desk(page);
  await desk.signIn(server);
  await desk.openTab("Settings");
  await page.getByLabel("The community's name").fill(NAME);
  await page.getByRole("combobox").selectOption({ label: "05:00" });
  for (const choice of ["Sat", "Sun", "Catacombs"]) await page.getByRole("checkbox", { name: choice }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await desk.answer("Move it");
  await expect(page.getByText("Today ends on Sun 27 Dec at 05:00.")).toBeVisible();
  const { settings } = await (await request.get(`${server.url}/api/mod/settings`, { headers })).json();
  expect(settings).toMatchObject({ dayStart: -4, restDays: ["saturday", "sunday"] });
  await expectAccessible(page, "Settings");
  await desk.expectNoSideScroll();

  await desk.openTab("Figures");
  await expect(page.getByText("1 of 1 were new")).toBeVisible();
  await expectAccessible(page, "Figures");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download CSV").click()]);
  expect(await readFile(await download.path(), "utf8")).toContain("\r\n2026-12-25,1,1,0,0,0,1\r\n");

  await page.goto(server.url);
  await expect(page.getByText(NAME)).toBeVisible();
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Thread Crawler"]);
});

test("a stranger gives the invitation code, on the page or over SSH", async ({ page, request, server, scratchDir }) => {
  await request.post(`${server.url}/api/mod/settings`, { headers, data: { invitation: CODE } });
  await page.goto(`${server.url}/?invite=stale-code`);
  await expect(page.getByRole("alert")).toContainText("not the right one any more");
  await expectAccessible(page, "the invitation");
  await page.getByLabel("Invitation code").fill(CODE);
  await page.getByRole("button", { name: "Let me in" }).click();
  await expect(page.getByText("Greg's Regret")).toBeVisible();

  const user = new SshUser(scratchDir, server.sshPort, "ed25519");
  await expect.poll(user.connect().text).toContain("by invitation");
  const invited = user.with(`User=${CODE}`).connect();
  await expect.poll(invited.text).toMatch(/name/i);
  await invited.cut();
});
