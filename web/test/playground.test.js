import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { PNG } from "pngjs";
import { eventually, isBlue, isRed, lieska, scratch, sees, share, site, visit } from "./browser.js";

const linkTo = (files) =>
  `${site}#zip=${Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])))).toString("base64url")}`;
/** It is quick even on a software GPU. */
const QUICK = "version = 2\nrule = 'classic'\ncell = 8\nfuel = 'point'\npalette = 'black,red'\ncooling = 'none'";
const quick = linkTo({ "fire.toml": QUICK });
const flowing = (x) =>
  `// ✓ Sideways.\noverride gust = 1.0; // 0..2 How hard.\nfn flow(p: vec2f, t: f32) -> vec2f { return vec2f(${x} * gust, 0.0); }`;
const LOGO = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle cx='4' cy='4' r='4'/></svg>";

async function write(page, text) {
  await page.locator(".cm-content").fill(text);
}

async function download(page, button, count = 1) {
  const all = [];
  const note = (one) => all.push(one);
  page.on("download", note);
  await page.click(button);
  await eventually(
    "the download",
    async () =>
      all.length >= count ||
      assert.equal(await page.locator("#notice.error:not(:empty)").count(), 0, await page.textContent("#notice")),
  );
  page.off("download", note);
  return Promise.all(all.map(async (one) => readFileSync(await one.path())));
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    Object.entries(files).forEach(([name, bytes]) =>
      transfer.items.add(new File([typeof bytes === "string" ? bytes : new Uint8Array(bytes)], name)),
    );
    return transfer;
  }, files);
  await page.dispatchEvent("#fire", "drop", { dataTransfer });
}

test("the default fire fills the page in device pixels, and survives a lost device and a resize", async (t) => {
  const page = await visit(t, site, { viewport: { width: 200, height: 300 }, deviceScaleFactor: 2 });
  const size = () => page.evaluate(() => `${fire.width}x${fire.height}`);
  await sees(page.locator("#fire"), "flames", (colour, _, y) => isRed(colour) && y > 0.3 && y < 0.7);
  assert.equal(await size(), "400x600");
  await page.evaluate(() => devices[0].destroy());
  await page.setViewportSize({ width: 210, height: 280 });
  await eventually(
    "a new device",
    async () => (await page.evaluate(() => devices.length)) === 2 && (await size()) === "420x560",
  );
  await sees(page.locator("#fire"), "flames again", (colour, _, y) => isRed(colour) && y > 0.3 && y < 0.7);
});

test("an edit turns the fire, a bad one is marked in the desktop's words, and both survive a reload", async (t) => {
  const page = await visit(t, quick);
  const fire = page.locator("#fire");
  const goes = (side) =>
    sees(
      fire,
      `it goes to ${side}`,
      (colour, x, y) => isRed(colour) && side * (x - 0.5) > 0.35 && y > 0.2 && y < 0.85,
      0.001,
    );
  await page.click("text=Shaders");
  await write(page, flowing("1.0"));
  await goes(1);
  await page.getByLabel("Gust value").waitFor();

  const bad = flowing("nosie(p)");
  writeFileSync(`${scratch}/flow.wgsl`, bad);
  for (const step of [() => write(page, bad), () => page.reload().then(() => page.click("text=Shaders"))]) {
    await step();
    assert.equal(await page.textContent(".cm-lintRange-error"), "nosie");
    assert.equal(`lieska: ${await page.textContent("#mistake")}\n`, lieska("check", "flow.wgsl"));
    await goes(1);
  }
  // Only the browser's own compiler objects to this one.
  await write(page, flowing("clamp(p.x, 1.0, 0.0)"));
  await page.locator("#mistake", { hasText: "the browser refused" }).waitFor();
  await write(page, flowing("-1.0"));
  await goes(-1);
  assert.equal(await page.textContent("#mistake"), "");

  await page.getByRole("radio", { name: "Tint" }).check();
  await write(page, "fn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f { return colour.bgr; }");
  await sees(fire, "blue", isBlue, 0.002);
  await page.selectOption("#examples", "rainbow");
  await page.locator(".cm-content", { hasText: "override" }).waitFor();
});

test("a link carries text, strokes and shaders to another browser, and writes over nobody's work", async (t) => {
  const text = '<img src=x onerror="alert(1)">\'"';
  const page = await visit(t, quick, { hasTouch: true });
  await page.click("[data-page=look]");
  await drop(page, { "mine.WGSL": `\ufeff${flowing("1.0")}`, "sea.hex": "000000\r\n0000ff\r\n" });
  await sees(page.locator("#fire"), "blue", isBlue, 0.002);
  await page.getByLabel("Text", { exact: true }).first().fill(text);
  await page.touchscreen.tap(60, 150);
  await page.mouse.move(100, 110);
  await page.mouse.down();
  await page.mouse.move(200, 110);
  await page.mouse.up();
  await page.click("#share");
  const link = page.url();
  const inside = unzipSync(Buffer.from(link.split("#zip=")[1], "base64url"));
  assert.deepEqual(Object.keys(inside).sort(), ["fire.toml", "mine.WGSL", "sea.hex"]);
  assert.match(Buffer.from(inside["fire.toml"]).toString(), /^version = 2\n[^]*strokes = "paint [^;]*; paint /);

  const other = await visit(t, link);
  await other.click("[data-page=look]");
  assert.equal(await other.getByLabel("Text", { exact: true }).first().inputValue(), text);
  await other.click("#share");
  assert.equal(other.url(), link);

  await page.getByLabel("Text", { exact: true }).first().focus();
  await page.goto(quick);
  await eventually("the field follows", async () => (await page.locator(":focus").inputValue()) === "");
  await sees(page.locator("#fire"), "the link's red", (colour, _, y) => isRed(colour) && y > 0.2 && y < 0.8, 0.002);
  await page
    .getByLabel("Seed")
    .evaluate((field) => Object.assign(field, { value: 7 }).dispatchEvent(new Event("change")));
  await page.waitForURL(site);
  await page.reload();
  await page.click("[data-page=look]");
  await page.selectOption("#earlier", { index: 2 });
  await sees(page.locator("#fire"), "the earlier blue", isBlue, 0.002);
});

test("a stranger's link is refused with its cause, and fetches nothing", async (t) => {
  const page = await visit(t, quick);
  await page.waitForSelector("#dock");
  const asked = page.asked.length;
  const svg =
    "<svg xmlns='http://www.w3.org/2000/svg'><image href='http://localhost:1/a.png' width='9' height='9'/></svg>";
  for (const [link, cause] of [
    [quick.slice(0, -40), "cut short"],
    [linkTo({ "fire.toml": "text = 'a'\nfont = 'f.ttf'", "f.ttf": "PK" }), "f.ttf: it is not"],
    [linkTo({ "fire.toml": "version = 99" }), "newer Lieska"],
    [linkTo({ "fire.toml": "fuel = 'thumbnails.jpg'" }), "thumbnails.jpg: no file"],
    [linkTo({ "fire.toml": "fuel = 'a.svg'", "a.svg": svg }), "a.svg"],
    [linkTo({ "fire.toml": "flow = '../a.wgsl'", "../a.wgsl": flowing("1.0") }), "outside"],
    [linkTo({ "fire.toml": " ".repeat(5 << 20) }), "4 MiB"],
    [
      linkTo({
        "fire.toml": "flow = 'a.wgsl'",
        "a.wgsl": `@group(0) @binding(0) var<uniform> u: f32;\n${flowing("u")}`,
      }),
      "a.wgsl:1",
    ],
    [linkTo({ "fire.toml": "palette = '<b>x</b>'" }), "<b>x</b>"],
  ]) {
    await page.evaluate((link) => (location.href = link), link);
    await page.locator("#notice.error", { hasText: cause }).waitFor();
  }
  assert.deepEqual(page.asked.slice(asked), []);
  await sees(page.locator("#fire"), "the fire burns on", (colour, _, y) => isRed(colour) && y > 0.2 && y < 0.7, 0.002);
});

test("downloads are the desktop's pictures: classic to the bit, and smooth to the eye", async (t) => {
  const page = await visit(t, linkTo({ "fire.toml": "version = 2\nrule = 'classic'\ncell = 2" }));
  await page.click("[data-page=download]");
  await page.click("#pause");
  const order = async (kind, size, count) => {
    await page.getByLabel(kind, { exact: true }).check();
    await page.getByLabel("Size", { exact: true }).last().fill(size);
    return download(page, "#render", count);
  };
  const compare = async (size) => {
    const [zip] = await download(page, "#save");
    Object.entries(unzipSync(zip)).forEach(([name, bytes]) => writeFileSync(`${scratch}/${name}`, bytes));
    const [ours, native] = [
      PNG.sync.read((await order("Still", size))[0]).data,
      lieska("render", "fire.toml", "--size", size, "-o", "-"),
    ];
    assert(ours.length === native.length && ours.some((value, at) => at % 4 === 0 && value > 200));
    return { zip, difference: ours.reduce((sum, value, at) => sum + Math.abs(value - native[at]), 0) / ours.length };
  };
  assert.equal((await compare("202x150")).difference, 0);
  for (const [kind, name, options] of [
    ["GIF", "a.gif", ["--fps", "25"]],
    ["APNG", "a.apng", ["--fps", "25"]],
    ["Sheet", "lieska-sheet.png", ["--sheet", "8x4"]],
  ]) {
    lieska("render", "fire.toml", "--size", "32x48", "--loop", "--seconds", "2", ...options, "-o", name);
    const [picture, json] = await order(kind, "32x48", kind === "Sheet" ? 2 : 1);
    assert(picture.equals(readFileSync(`${scratch}/${name}`)), kind);
    assert(kind !== "Sheet" || json.equals(readFileSync(`${scratch}/lieska-sheet.json`)));
  }
  await page.getByLabel("Seconds").fill("30");
  await page.getByLabel("Size", { exact: true }).last().fill("640x640");
  await page.click("#render");
  await page.click("text=Cancel");
  await page.locator("#notice", { hasText: "cancelled" }).waitFor();
  await page.locator("#notice:empty").waitFor({ state: "attached" });

  await drop(page, {
    "a.toml": "version = 2\nfuel = 'art/logo.svg'\ntext = 'Hi'\nflow = 'b.wgsl'",
    "logo.svg": LOGO,
    "b.wgsl": flowing("0.5"),
  });
  await eventually(
    "it opens",
    async () => (await page.getByLabel("Text", { exact: true }).first().inputValue()) === "Hi",
  );
  mkdirSync(`${scratch}/art`);
  const { zip, difference } = await compare("96x128");
  t.diagnostic(`the smooth picture differs by ${difference.toFixed(2)} of 255`);
  assert(difference < 1);
  await drop(page, { "quick.toml": QUICK });
  await drop(page, { "lieska.zip": [...zip] });
  await eventually("it opens again", async () => Buffer.from((await download(page, "#save"))[0]).equals(zip));
});

test("at a phone's width all fits and has a name, and the keys and the microphone work", async (t) => {
  const loud = `${scratch}/loud.wav`;
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "anoisesrc=color=brown:d=5", loud]);
  const listening = linkTo({ "fire.toml": `${QUICK}\nlit = 0\n[react]\nlit = 'level:0..1'`.replace("point", "wall") });
  const page = await visit(t, listening, {
    viewport: { width: 360, height: 640 },
    flags: [`--use-file-for-fake-audio-capture=${loud}`],
  });
  await page.waitForSelector("#dock");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#look");
  const faults = await page.evaluate(() => {
    document.querySelectorAll("details").forEach((group) => (group.open = true));
    const controls = [...document.querySelectorAll("button, select, input")].filter((one) => one.checkVisibility());
    const isNamed = (one) => one.ariaLabel || one.labels[0]?.textContent || one.textContent;
    return [
      controls.length > 50,
      controls
        .filter((one) => !isNamed(one) || (!one.closest("#presets") && one.getBoundingClientRect().right > 360))
        .map((one) => one.outerHTML),
    ];
  });
  assert.deepEqual(faults, [true, []]);
  const isLit = (colour, _, y) => isRed(colour) && y > 0.25 && y < 0.7;
  assert.equal(await share(page.locator("#fire"), isLit), 0);
  await page.press("#microphone", "Space");
  await sees(page.locator("#fire"), "it hears", isLit);
  for (const width of [360, 770, 900]) {
    await page.setViewportSize({ width, height: 640 });
    assert(await page.evaluate(() => dock.scrollWidth <= dock.clientWidth), `the dock at ${width}`);
  }
  await page.keyboard.press("Escape");
  assert(await page.isHidden("aside"));
});

test("without WebGPU it says what is needed and plays a recording", async (t) => {
  const page = await visit(t, site, { hasWebGpu: false });
  await page.locator("#fallback", { hasText: "Here, this browser has no WebGPU" }).waitFor();
  await sees(page.locator("#fallback img"), "the recording", isRed);
  assert(!page.asked.some((url) => url.endsWith(".wasm")));
});
