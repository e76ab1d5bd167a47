export async function ask(name, body) {
  let response;
  try {
    response = await fetch(`api/${name}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
      body: body && JSON.stringify(body),
    });
  } catch {
    throw new Error("The server has stopped. Run `dstdict review` again.");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
