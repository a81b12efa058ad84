// Asking the server. A failure is an Error with a message for the user, and the server's `code`.

const maxBytes = Number(document.body.dataset.maxBytes);
const UNREACHED = "The server cannot be reached, or the file was moved or changed. Add the file again.";

function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

export async function post(route, body, signal) {
  const token = document.getElementById("token")?.value.trim();
  const unauthorized = failure("unauthorized", token ? "That access token is wrong." : "Enter the access token.");
  if (token !== undefined && !/^[ -~]+$/.test(token)) throw unauthorized;
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (!(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  for (;;) {
    const response = await fetch(route, { method: "POST", headers, body, signal }).catch(() => {
      throw failure("unreached", UNREACHED);
    });
    if (response.ok) return response;
    if (response.status === 401) throw unauthorized;
    // A proxy in between may answer with something other than JSON.
    const { error } = await response.json().catch(() => ({}));
    if (error?.code !== "busy") throw failure(error?.code, error?.message ?? `The server said ${response.status}.`);
    await new Promise((done) => setTimeout(done, 1000 * response.headers.get("Retry-After")));
  }
}

/** The form that asks for one document, { name, file } or { name, text }, with the user's options. */
export function submission({ name, file, text }, options, format = "json") {
  if (file?.size > maxBytes) throw failure("too-large", `The file is over the limit of ${maxBytes / 1e6} MB.`);
  const form = new FormData();
  for (const [key, value] of options) form.append(key, value);
  if (file) form.set("file", file, name);
  else form.set("text", text);
  form.set("source", name);
  form.set("format", format);
  return form;
}
