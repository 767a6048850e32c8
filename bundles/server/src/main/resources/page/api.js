import { byId } from "./dom.js";

let login = null;

/** Requests that are refused together share one question. */
function askForToken() {
  login ??= new Promise((resolve) => {
    byId("token-wrong").hidden = sessionStorage.getItem("token") === null;
    byId("login").onclose = () => {
      if (byId("token").value) sessionStorage.setItem("token", byId("token").value);
      byId("token").value = "";
      login = null;
      resolve();
    };
    byId("login").showModal();
  });
  return login;
}

/** A GET, or with a body a POST. A failure has the server's own words. */
export async function call(path, body) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
  }).catch(() => Promise.reject(new Error("The server does not answer.")));
  const answer = await response.json();
  if (response.status === 401) {
    await askForToken();
    return call(path, body);
  }
  if (!response.ok) throw new Error(answer.error ?? answer.errorMsg);
  return { answer, headers: response.headers };
}
