// Real Chromium on the built site, which is served from a sub-path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];
const PATIENCE = 180_000;
const MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"];

/** What the server has besides the site, by name. */
export const files = {};
export const scratch = mkdtempSync(`${tmpdir()}/lieska-`);
const server = createServer(({ url }, response) => {
  const name = new URL(url, "http://localhost").pathname.replace("/some/where/", "") || "index.html";
  try {
    const body = files[name] ?? readFileSync(`dist/${name}`);
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
server.unref();
export const site = `http://localhost:${server.address().port}/some/where/`;
after(() => rmSync(scratch, { recursive: true }));

/** A page in a browser of its own. It fails the test if it throws, or asks anything of another host. */
export async function visit(test, address = site, { hasWebGpu = true, flags = [], ...options } = {}) {
  const args = ["--disable-background-networking", ...MICROPHONE, ...(hasWebGpu ? WEBGPU : []), ...flags];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
  const context = await browser.newContext({ viewport: { width: 760, height: 540 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(spy);
  const [page, faults] = [await context.newPage(), []];
  page.asked = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => page.asked.push(request.url()));
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
    assert.deepEqual(
      page.asked.filter((url) => !/^(blob:)?http:\/\/localhost:|^data:/.test(url)),
      [],
    );
  });
  await page.goto(address);
  return page;
}

/** Gives the page `devices`, and counts of its `submissions` and of the `texels` that it has not destroyed. */
function spy() {
  Object.assign(window, { devices: [], submissions: 0, texels: 0 });
  if (!window.GPUAdapter) return;
  const after = (kind, method, then) => {
    const original = kind.prototype[method];
    kind.prototype[method] = function (...values) {
      const result = original.apply(this, values);
      then(result, this);
      return result;
    };
  };
  after(GPUAdapter, "requestDevice", async (device) => devices.push(await device));
  after(GPUDevice, "destroy", (_, device) => (device.isDestroyed = true));
  after(GPUQueue, "submit", () => window.submissions++);
  after(GPUDevice, "createTexture", (texture) => (window.texels += texture.width * texture.height));
  after(GPUTexture, "destroy", (_, texture) => (window.texels -= texture.width * texture.height));
}

export async function eventually(what, isSo) {
  const started = Date.now();
  while (!(await isSo())) {
    assert(Date.now() - started < PATIENCE, `it never happened: ${what}`);
    await new Promise((wake) => setTimeout(wake, 100));
  }
}

/** The share of an element's pixels of which something is true, given their colour and their place from 0 to 1. */
export async function share(locator, isSo) {
  const clip = await locator.boundingBox();
  const { width, height, data } = PNG.sync.read(await locator.page().screenshot({ clip }));
  const pixel = (_, at) => isSo(data.subarray(4 * at, 4 * at + 3), (at % width) / width, at / width / height);
  return Array.from({ length: width * height }, pixel).filter(Boolean).length / (width * height);
}

export const isRed = ([red, , blue]) => red > blue + 100;
export const isBlue = ([red, , blue]) => blue > red + 100;

export function sees(locator, what, isSo, least = 0.01) {
  return eventually(what, async () => (await share(locator, isSo)) > least);
}

/** What the desktop app writes to standard output or, if it fails, to standard error. */
export function lieska(...words) {
  const program = resolve(process.env.CARGO_TARGET_DIR ?? "../target", "release/lieska");
  try {
    return execFileSync(program, words, { cwd: scratch, stdio: "pipe", maxBuffer: 1 << 28 });
  } catch (failure) {
    return failure.stderr.toString();
  }
}
