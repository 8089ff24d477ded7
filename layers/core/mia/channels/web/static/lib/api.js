// Mia's public routes.

import { session } from "./session.js";

// On AWS, each request made side by side may start a function.
const SIDE_BY_SIDE = 4;
const UNREACHABLE = "Mia can’t be reached. Check your connection, and that the server is running.";

export const api = {
  get: (path, query, options) => json("GET", path + queryString(query), undefined, options),
  post: (path, body, options) => json("POST", path, body, options),
  put: (path, body, options) => json("PUT", path, body, options),
  patch: (path, body, options) => json("PATCH", path, body, options),
  delete: (path, options) => json("DELETE", path, undefined, options),
  blob: async (path) => (await request("GET", path)).blob(),

  /** A page of a list, with its `total` if the route counts it. */
  async page(path, query) {
    const response = await request("GET", path + queryString(query));
    return { ...(await response.json()), total: Number(response.headers.get("X-Total-Count")) };
  },
};

/** A tag for paths, which encodes what is put in them. */
export const path = (pieces, ...values) => String.raw(pieces, ...values.map(encodeURIComponent));

// `crypto.randomUUID` is missing from pages served over plain HTTP.
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Whether the same request may succeed later. */
export const isRetryable = (error) => [0, 429, 502, 503, 504].includes(error.status);

export const unlessMissing = (error) => (error.status === 404 ? null : Promise.reject(error));

export function problem(status, text) {
  let detail = status ? `The server answered with status ${status}.` : UNREACHABLE;
  let fields;
  try {
    const body = JSON.parse(text);
    detail = body.detail ?? body.message ?? detail;
    fields = body.errors;
  } catch {
    // A proxy or a bucket answers in a format of its own.
  }
  return Object.assign(new Error(detail), { status, fields });
}

function queryString(query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

async function json(...details) {
  const response = await request(...details);
  return response.status === 204 ? null : response.json();
}

async function request(method, address, body, { key, once, headers, keepalive } = {}) {
  const bearer = key ?? session.key;
  // A page that is closing has no time to wait for its turn.
  const response = await (keepalive ? (send) => send() : inTurn)(() =>
    fetch(address, {
      method,
      keepalive,
      body: body && JSON.stringify(body),
      headers: {
        ...(bearer && { Authorization: `Bearer ${bearer}` }),
        ...(body && { "Content-Type": "application/json" }),
        ...(once && { "Idempotency-Key": once }),
        ...headers,
      },
    }).catch(() => Promise.reject(problem(0))),
  );
  if (response.ok) return response;
  if (response.status === 401 && !key) session.end("Your key has expired or was revoked. Sign in again.");
  throw problem(response.status, await response.text());
}

let running = 0;
const waiting = [];

async function inTurn(send) {
  if (running < SIDE_BY_SIDE) running += 1;
  else await new Promise((resolve) => waiting.push(resolve));
  try {
    return await send();
  } finally {
    if (waiting.length) waiting.shift()();
    else running -= 1;
  }
}
