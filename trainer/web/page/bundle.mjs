import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const shared = {
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  // An iPhone 7 or SE stops at iOS 15, and an 8 or X at iOS 16. Neither can be counted on for nested CSS.
  target: ["es2022", "safari15.4", "ios15.4"],
};

const withThree = {
  js: "/*! Includes Preact, (c) Jason Miller, and three.js, (c) the three.js authors: MIT licence */",
};
const pageIn = (name) =>
  ["main.tsx", `${name}.css`, `${name}.html`].map((file) => ({ in: `src/${name}/${file}`, out: name }));

await build({
  ...shared,
  entryPoints: { app: "src/main.tsx", style: "src/style.css", index: "src/index.html", icon: "src/icon.svg" },
  banner: withThree,
});
await build({ ...shared, entryPoints: pageIn("xr"), banner: withThree });
await build({
  ...shared,
  entryPoints: pageIn("kiosk"),
  banner: { js: "/*! Includes Preact, (c) Jason Miller: MIT licence */" },
});

// Safari 15 has no container units, and esbuild cannot lower them: there a clamp gives its least value.
for (const sheet of ["dist/style.css", "dist/kiosk.css"]) {
  const css = await readFile(sheet, "utf8");
  await writeFile(sheet, css.replaceAll(/([\w-]+):clamp\(([^,()]+),[^,()]*cq\w+,[^,()]+\)/g, "$1:$2;$&"));
}
