import { build } from "esbuild";

const shared = {
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
};

await build({
  ...shared,
  entryPoints: { app: "src/main.tsx", style: "src/style.css", index: "src/index.html", icon: "src/icon.svg" },
  banner: {
    js: "/*! Includes Preact, (c) Jason Miller, and three.js, (c) the three.js authors: MIT licence */",
  },
});
await build({
  ...shared,
  entryPoints: ["main.tsx", "kiosk.css", "kiosk.html"].map((file) => ({
    in: `src/kiosk/${file}`,
    out: "kiosk",
  })),
  banner: { js: "/*! Includes Preact, (c) Jason Miller: MIT licence */" },
});
