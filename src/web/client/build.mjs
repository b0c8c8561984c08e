// Builds `src/web/bundle`, which is committed and embedded in the program. The same source gives the same bytes.

import { createHash } from "node:crypto";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";

const SOURCE = "src/web/client";
const bundle = process.argv[2] ?? "src/web/bundle";

await rm(bundle, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [`${SOURCE}/main.tsx`],
  outdir: `${bundle}/assets`,
  entryNames: "[name]-[hash]",
  loader: { ".svg": "file" },
  banner: { js: "/* The licences of what this holds are in licenses.txt, beside it. */" },
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  legalComments: "none",
  target: ["chrome111", "firefox121", "safari16.4"],
});

const icon = await readFile(`${SOURCE}/icon.svg`);
const iconName = `icon-${createHash("sha256").update(icon).digest("hex").slice(0, 8)}.svg`;
await writeFile(`${bundle}/assets/${iconName}`, icon);

const built = [...Object.keys(metafile.outputs).map((path) => basename(path)), iconName];
const page = (await readFile(`${SOURCE}/index.html`, "utf8")).replace(
  /"(\w+)\.(js|css|svg)"/g,
  (_, name, kind) => {
    return `"assets/${built.find((file) => file.startsWith(`${name}-`) && file.endsWith(`.${kind}`))}"`;
  },
);
await writeFile(`${bundle}/index.html`, page);

// The Activity's SDK carries copies of its dependencies, so the lock file and not the build says what is inside.
const { packages } = JSON.parse(await readFile("package-lock.json", "utf8"));
const notices = [];
for (const [folder, { dev, version }] of Object.entries(packages)) {
  if (!folder || dev || folder.includes("@types/")) continue;
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file.`);
  const text = await readFile(`${folder}/${file}`, "utf8");
  notices.push(
    `==> ${folder.replace("node_modules/", "")} ${version} <==\n\n${text.replaceAll("\r", "").trim()}\n`,
  );
}
await writeFile(`${bundle}/assets/licenses.txt`, notices.join("\n"));
