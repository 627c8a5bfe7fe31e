// Write the service worker of a finished site. Usage: node workbox.mjs FOLDER
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateSW } from "workbox-build";

const site = process.argv[2];

// With its hash, a file of a newer edition that arrives in mid-download fails the whole download.
function withIntegrity(entry) {
  const hash = createHash("sha256").update(readFileSync(join(site, entry.url)));
  return { ...entry, integrity: `sha256-${hash.digest("base64")}` };
}

const { count, size, warnings } = await generateSW({
  swDest: join(site, "service-worker.js"),
  globDirectory: site,
  globPatterns: ["**/*"],
  globIgnores: ["offline.json", "**/*.{map,po,mo,inv,ttf,woff,LICENSE.txt}", "*.zip"],
  maximumFileSizeToCacheInBytes: 2 ** 26,
  manifestTransforms: [(entries) => ({ manifest: entries.map(withIntegrity) })],
  ignoreURLParametersMatching: [/./],
  cacheId: "dimred",
  clientsClaim: true,
  skipWaiting: false, // A new edition waits until the reader asks for it or has closed the old one.
  inlineWorkboxRuntime: true,
  sourcemap: false,
});
if (warnings.length) throw new Error(warnings.join("\n"));
writeFileSync(join(site, "offline.json"), JSON.stringify({ files: count, bytes: size }));
