// Sends one file, and starts its import.

import { api, problem } from "../lib/api.js";
import { session } from "../lib/session.js";

const holdPage = (event) => event.preventDefault();

// One file at a time, so that many don't take every connection.
let earlier = Promise.resolve();

/** Resolves to the import's state. `announced` gets its id as soon as it has one. */
export async function upload(file, report, announced) {
  if (!file.size) throw new Error("This file is empty.");
  const send = () => sent(file, report, announced);
  return (earlier = earlier.then(send, send));
}

async function sent(file, report, announced) {
  addEventListener("beforeunload", holdPage);
  try {
    const modified = new Date(file.lastModified).toISOString();
    const { id, url } = await api.post("/imports", { name: file.name, size: file.size, modified, existing: "ask" });
    announced(id);
    await put(url, file, (share) => report(`Uploading: ${Math.round(100 * share)}%`, share));
    return await api.post(`/imports/${id}/start`);
  } finally {
    removeEventListener("beforeunload", holdPage);
  }
}

// `fetch` can't tell how much it has sent.
const put = (url, file, progress) =>
  new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", url);
    // An absolute URL is the bucket's, which must not see the key.
    if (url.startsWith("/")) request.setRequestHeader("Authorization", `Bearer ${session.key}`);
    request.upload.onprogress = ({ loaded, total }) => progress(loaded / total);
    request.onloadend = () =>
      request.status >= 200 && request.status < 300 ? resolve() : reject(problem(request.status, request.responseText));
    // `slice` drops the content type, which the presigned URL does not cover.
    request.send(file.slice());
  });
