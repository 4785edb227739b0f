import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import { eventually, files, isBlue, isRed, scratch, sees, share, site, visit } from "./browser.js";

const QUICK = 'preset="classic" cell="4" fuel="jets" palette="black,red"';

function showing(test, body, options) {
  files["page.html"] = `<!doctype html><meta charset="utf-8"><script type="module" src="lieska.js"></script>
    <style>body { background: #0f0; margin: 0 } lieska-fire { width: 140px; height: 100px; float: left }</style>${body}`;
  return visit(test, `${site}page.html`, options);
}

async function isResting(page) {
  const before = await page.evaluate(() => submissions);
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
  return before === (await page.evaluate(() => submissions));
}

test("it is at most 1 MB compressed", (t) => {
  const bytes = ["js", "wasm"].reduce((sum, kind) => sum + gzipSync(readFileSync(`dist/lieska.${kind}`)).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert(bytes <= 1e6);
});

test("it burns words over the page, follows its attributes, and reports a bad one", async (t) => {
  const page = await showing(
    t,
    '<lieska-fire id="a" class="b" preset="campfire" text="Hi 火" palette="gas" style="height: 200px">No</lieska-fire>',
  );
  const fire = page.locator("#a");
  await sees(fire, "blue words", ([, , blue]) => blue > 150, 0.02);
  assert(
    (await share(fire, ([red, green, blue]) => red + blue < 9 && green > 245)) > 0.3 &&
      !(await page.getByText("No").evaluate((one) => !one.shadowRoot.querySelector("slot").hidden)),
  );
  await fire.evaluate((one) => one.setAttribute("palette", "black,red"));
  await sees(fire, "red", isRed, 0.02);
  assert.match(await fire.evaluate((one) => one.set("smok", 1).catch(String)), /the nearest is `smoke`/);
  const told = await fire.evaluate(async (one) => {
    const event = new Promise((heard) => one.addEventListener("error", ({ message }) => heard(message)));
    const refusal = await one.set("flow", "vortx").catch(({ message }) => message);
    one.setAttribute("glow", "99");
    return [refusal, one.getAttribute("flow"), await event];
  });
  assert(told[0].includes("`vortex`") && told[1] === null && told[2].includes("glow cannot be `99`"), String(told));
  await fire.evaluate((one) => one.set("glow", 0).then(() => one.set("lit", 0)));
  await eventually("it goes out", async () => (await share(fire, isRed)) === 0);
});

test("it fetches the presets, shaders and images that it names", async (t) => {
  Object.assign(files, {
    "art/mine.toml": "version = 2\nrule = 'classic'\ncell = 2\ntint = 'blue.wgsl'\nfuel = 'logo.svg'\nface = 'none'",
    "art/blue.wgsl":
      "override gain = 0.0;\nfn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f { return vec3f(1.0 - gain, 0.0, gain); }",
    "art/logo.svg": "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle cx='4' cy='4' r='4'/></svg>",
  });
  const page = await showing(
    t,
    `<lieska-fire preset="${site}art/mine.toml" gain="1"></lieska-fire><lieska-fire fuel="none.png">Gone</lieska-fire>`,
  );
  const [fire, broken] = await page.locator("lieska-fire").all();
  await sees(fire, "the logo", isBlue, 0.05);
  assert.equal(
    await broken.evaluate(async (one) => `${await one.ready} ${one.shadowRoot.querySelector("slot").hidden}`),
    "false false",
  );
  assert(
    await broken.evaluate((one) =>
      one
        .set("fuel", "floor")
        .then(() => one.command("pause"))
        .then(() => one.ready),
    ),
  );
  await sees(broken, "one that was paused at once", isRed);
  await fire.evaluate(async (one) => {
    const canvas = new OffscreenCanvas(40, 10);
    canvas.getContext("2d").fillRect(0, 0, 40, 5);
    await one.set("fuel", URL.createObjectURL(await canvas.convertToBlob()));
    one.setAttribute("react-gain", "level:1..0");
    one.hear(Float32Array.from({ length: 9000 }, Math.random), 48_000);
  });
  await sees(fire, "a wide bar that hears", (colour, x) => isRed(colour) && x < 0.2, 0.002);
});

test("ten share a device, rest off screen, survive its loss, and free it when they go", async (t) => {
  const page = await showing(
    t,
    `<div style="height: 3000px">${`<lieska-fire ${QUICK}></lieska-fire>`.repeat(10)}</div>`,
  );
  const last = page.locator("lieska-fire").last();
  await sees(last, "the tenth", isRed);
  assert.equal(await page.evaluate(() => devices.length), 1);
  await page.evaluate(() => scrollTo(0, 2000));
  await eventually("they rest", () => isResting(page));
  await page.evaluate(() => (devices[0].destroy(), scrollTo(0, 0)));
  await eventually("a new device", () => page.evaluate(() => devices.length === 2));
  await sees(last, "the tenth again", isRed);

  const texels = await page.evaluate(() => texels);
  await page.evaluate(() => [...document.querySelectorAll("lieska-fire")].slice(1).forEach((one) => one.remove()));
  await eventually("their textures go", () => page.evaluate((before) => texels < before - 9 * 16_384, texels));
  await page.evaluate(() => document.body.prepend((window.kept = document.querySelector("lieska-fire"))));
  await sees(last, "one that was moved", isRed);
  await page.evaluate(() => kept.remove());
  await eventually("the device goes", () => page.evaluate(() => devices.length === 2 && devices[1].isDestroyed));
  await page.evaluate(() => document.body.prepend(kept));
  await sees(last, "one that is back", isRed);
});

test("with reduced motion it is a still, and without WebGPU its children", async (t) => {
  const body = `<lieska-fire ${QUICK}><p>Plain</p></lieska-fire>`;
  const page = await showing(t, body, { reducedMotion: "reduce" });
  await sees(page.locator("lieska-fire"), "tall flames", (colour, _, y) => isRed(colour) && y < 0.7);
  await eventually("it rests", () => isResting(page));
  assert(await page.isHidden("p"));
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await eventually("it moves", async () => !(await isResting(page)));
  await (await showing(t, body, { hasWebGpu: false })).waitForSelector("p");
});

test("its package works in a fresh Vite project, served and built, and has types", async (t) => {
  const root = `${scratch}/project`;
  const run = (line, cwd = root) => execFileSync("sh", ["-c", line], { cwd, encoding: "utf8", stdio: "pipe" });
  mkdirSync(root);
  const packed = run(`npm pack --silent --pack-destination '${root}'`, ".").trim();
  writeFileSync(`${root}/package.json`, '{ "type": "module" }');
  run(`npm install --offline --no-audit ./${packed}`);
  writeFileSync(
    `${root}/index.html`,
    `<script type="module" src="main.ts"></script><lieska-fire ${QUICK} style="width: 200px"></lieska-fire>`,
  );
  writeFileSync(
    `${root}/main.ts`,
    'import "lieska";\nvoid document.querySelector("lieska-fire")?.set("palette", "black,blue");',
  );
  run(`'${process.cwd()}/node_modules/.bin/tsc' --noEmit --strict --target es2023 --module preserve main.ts`);
  const settings = { root, logLevel: "error", server: { port: 0 }, preview: { port: 0 } };
  await build(settings);
  for (const server of [await (await createServer(settings)).listen(), await preview(settings)]) {
    t.after(() => server.close());
    const page = await visit(t, server.resolvedUrls.local[0]);
    await sees(page.locator("lieska-fire"), "blue", isBlue);
  }
});
