// The second half of scripts/web: bundles the scripts, and gathers the site in dist/.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { build, context } from "esbuild";

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const files = {
  "built/element/engine_bg.wasm": "lieska.wasm",
  "built/playground/engine_bg.wasm": "playground.wasm",
  "src/playground/index.html": "index.html",
  "../assets/thumbnails.jpg": "thumbnails.jpg",
  "../docs/images/hero.webp": "recording.webp",
  "../LICENSE-MIT": "LICENSE-MIT",
  "../LICENSE-APACHE": "LICENSE-APACHE",
};
for (const [from, to] of Object.entries(files)) copyFileSync(from, `dist/${to}`);

const bundle = (part, entryPoints) =>
  build({
    entryPoints,
    alias: { "#engine": `./built/${part}/engine.js` },
    external: ["*.jpg"],
    tsconfigRaw: {},
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2023",
    outdir: "dist",
  });
await bundle("element", { lieska: "src/element.ts" });
await bundle("playground", { playground: "src/playground/main.ts", style: "src/playground/style.css" });
execFileSync("npx", "tsc --noEmit false --declaration --emitDeclarationOnly --outDir built/types".split(" "), {
  stdio: "inherit",
});
copyFileSync("built/types/element.d.ts", "dist/lieska.d.ts");

if (process.argv[2] === "serve") {
  const { port } = await (await context({})).serve({ servedir: "dist", host: "127.0.0.1" });
  console.log(`The playground is at http://localhost:${port}/`);
}
