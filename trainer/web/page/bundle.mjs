import { build } from "esbuild";

await build({
  entryPoints: { app: "src/main.tsx", style: "src/style.css", index: "src/index.html", icon: "src/icon.svg" },
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  banner: {
    js: "/*! Includes Preact, (c) Jason Miller, and three.js, (c) the three.js authors: MIT licence */",
  },
});
