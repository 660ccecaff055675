import { defineConfig } from "@playwright/test";

export default defineConfig({
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    // Only the offline tests let one run, since it would hide requests from the others.
    serviceWorkers: "block",
    actionTimeout: 15_000,
  },
  projects: [
    {
      name: "chromium",
      testIgnore: "webkit.spec.js",
      use: { launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking", "--disable-component-update"] } },
    },
    {
      // The browser that people have, over WebDriver BiDi, and not Playwright's own build of it.
      // Playwright 1.65 and later send a command that Firefox 153 does not know.
      name: "firefox",
      grep: /@main-path/,
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.FIREFOX } },
    },
    // These start their own browser. webkit.js says why.
    { name: "webkit", testMatch: "webkit.spec.js" },
  ],
});
