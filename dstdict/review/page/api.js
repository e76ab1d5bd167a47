// A request that the server will never take. After any other error, asking again may work.
export class Refusal extends Error {}

export class Unreachable extends Error {}

export async function ask(name, body) {
  let response, text;
  try {
    response = await fetch(`api/${name}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
      body: body && JSON.stringify(body),
    });
    text = await response.text();
  } catch {
    throw new Unreachable("The server has stopped.");
  }
  if (response.status >= 500) throw new Error("The server failed, and has printed why.");
  const answer = JSON.parse(text);
  if (response.ok) return answer;
  throw answer.try_again || response.status === 403
    ? new Error(answer.error)
    : new Refusal(answer.error);
}

// A restarted server has a new token. The tab that it opens passes that on to the older ones.
export function shareToken(fileId) {
  const channel = new BroadcastChannel(fileId);
  channel.onmessage = ({ data }) => history.replaceState(null, "", data);
  channel.postMessage(location.hash);
}
