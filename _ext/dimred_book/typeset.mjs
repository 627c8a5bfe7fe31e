// Answers each line of JSON, {latex, displayMode}, with a line {html} or {error}.
import { createInterface } from "node:readline";
import katex from "katex";

for await (const line of createInterface({ input: process.stdin })) {
  const { latex, displayMode } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ html: katex.renderToString(latex, { displayMode, strict: false }) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
}
