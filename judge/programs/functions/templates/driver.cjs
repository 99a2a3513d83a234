// Calls the function on each call of standard input, and prints a line of JSON for each.
"use strict";
const fs = require("fs");
const task = JSON.parse(fs.readFileSync(require("path").join(__dirname, "judge_driver.json"), "utf8"));
const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
const isOneOfMany = process.argv.splice(2).length > 0;
const MOST_NODES = 1 << 22;
const { writeSync } = fs, exit = process.exit.bind(process);

/** The driver's own complaint, which needs no stack trace. */
class Fault extends Error {}

function write(descriptor, text) {
  for (let rest = Buffer.from(text); rest.length; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
  return true;
}

process.stdout.write = process.stderr.write = (text) => write(2, text);
fs.writeSync = (descriptor, ...rest) => writeSync(descriptor === 1 ? 2 : descriptor, ...rest);

globalThis.ListNode = function ListNode(val = 0, next = null) { Object.assign(this, { val, next }); };
globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) { Object.assign(this, { val, left, right }); };

/** A long integer comes out as a BigInt, so that no digit is lost unnoticed. */
function parse(line) {
  if (!/\d{16}|NaN|Infinity/.test(line)) return JSON.parse(line);
  const marked = line.replace(/"(?:[^"\\]|\\.)*"|[-+.\w]+/g, (token) =>
    /^-?(\d{16,}|NaN|Infinity)$/.test(token) ? `{"\\u0000": "${token}"}` : token);
  return JSON.parse(marked, (_, value) => {
    const token = value && value["\0"];
    return typeof token !== "string" ? value : /\d/.test(token) ? BigInt(token) : Number(token);
  });
}

/** `declared` is the parameter's type in TypeScript or JSDoc. */
function take(given, [sort, parts], declared, classes) {
  if (typeof given === "bigint" || Number.isInteger(given)) {
    if (sort !== "float" && /\bbigint\b/i.test(declared) && !/\bnumber\b/.test(declared)) return BigInt(given);
    if (sort !== "float" && typeof given === "bigint" && BigInt(Number(given)) !== given) throw new Fault();
    return Number(given);
  }
  if (given === null || typeof given !== "object") return given;
  if (sort in classes) return nodes(given.map((each) => take(each, ["int", []], "")), classes[sort], sort);
  if (sort === "union") {
    const part = parts.find(([inner, below]) => below.length && (inner === "dict") !== Array.isArray(given));
    return take(given, part || ["Any", []], declared, classes);
  }
  const inner = (item, at) => take(item, parts[Math.min(at, parts.length - 1)] || ["Any", []], declared, classes);
  if (Array.isArray(given)) {
    const isSet = sort === "set" ? !/\[\]|Array/.test(declared) : /^(Readonly)?Set\b/.test(declared) && !parts[0]?.[1].length;
    return isSet ? new Set(given.map(inner)) : given.map(inner);
  }
  const entries = Object.entries(given).map(([key, item]) => [parts[0]?.[0] === "int" ? Number(key) : key, inner(item, 1)]);
  return /Map\b/.test(declared) ? new Map(entries) : Object.fromEntries(entries);
}

function nodes(values, Node, sort) {
  const links = sort === "ListNode" ? ["next"] : ["left", "right"], made = [];
  values.forEach((value, at) => {
    if (value === null) return;
    made.push(new Node(value));
    if (at) made[Math.floor((at - 1) / links.length)][links[(at - 1) % links.length]] = made[made.length - 1];
  });
  return made[0] || null;
}

function nodeValues(first) {
  const found = [first], links = "left" in first || "right" in first ? ["left", "right"] : ["next"];
  for (const node of found) {
    if (node) found.push(...links.map((link) => node[link]));
    if (found.length > MOST_NODES) throw new Fault("the nodes that the function returned form a cycle");
  }
  while (!found[found.length - 1]) found.pop();
  return found.map((node) => (node ? node.val : null));
}

function give(value, [sort, parts] = ["Any", []]) {
  const isNode = sort === "ListNode" || sort === "TreeNode";
  if (value === null || value === undefined) return isNode ? "[]" : "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (Number.isInteger(value) && sort !== "Any") return BigInt(value) + (sort === "float" ? ".0" : "");
  if (typeof value === "function" || typeof value === "symbol") throw new Fault(`the function returned a ${typeof value}, which JSON cannot hold`);
  if (typeof value !== "object") return String(value);
  if ("val" in value && (isNode || /Node$/.test(value.constructor?.name))) value = nodeValues(value);
  if (value instanceof Set) value = [...value].sort((one, other) => (one < other ? -1 : 1));
  if (value instanceof Map || !value[Symbol.iterator]) {
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return `{${entries.map(([key, item]) => `${JSON.stringify(String(key))}: ${give(item, parts[1])}`).join(", ")}}`;
  }
  return `[${Array.from(value, (item, at) => give(item, sort === "union" ? undefined : parts[Math.min(at, parts.length - 1)])).join(", ")}]`;
}

async function answer(call, classes, given) {
  const values = task.arguments.map(([name, type], at) => {
    try {
      return take(parse(given[at]), type, task.declared[at] || "", classes);
    } catch {
      const shown = given[at].length > 60 ? given[at].slice(0, 60) + "..." : given[at];
      throw new Fault(`${name} is ${shown}, which ${task.declared[at] || "a number"} cannot hold`);
    }
  });
  const result = await call(...values), changed = task.changed.map((at) => values[at]);
  return give(changed.length > 1 ? changed : changed.length ? changed[0] : result, task.result);
}

globalThis.judgeCall = async (call, classes) => {
  const count = task.arguments.length, calls = isOneOfMany ? lines.length / count : 1;
  for (let number = 0; number < calls; number++) {
    try {
      if (lines.length !== calls * count) throw new Fault("the input must have one line for each argument");
      write(1, (await answer(call, classes, lines.slice(number * count, number * count + count))) + "\n");
    } catch (error) {
      if (isOneOfMany) {
        write(1, "!\n");
        continue;
      }
      write(2, `${error instanceof Fault ? error.message : error?.stack || `Error: ${error}`}\n`);
      exit(1);
    }
  }
  exit(0);
};
