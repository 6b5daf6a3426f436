// Addresses that open one page, once, for a login that no cookie carries.

// `tickets` is the address that issues them, directly under the course's own.
export const rootOf = (tickets) => tickets.replace(/[^/]+$/, "");

export function withoutTicket(address) {
  const url = new URL(address, location.href);
  url.pathname = url.pathname.replace(/(\/c\/[^/~]+~[^/~]+)~[^/]+/, "$1");
  return url;
}

export async function withTicket(address, tickets, secret) {
  const headers = { Accept: "application/json", "X-CSRF-Token": secret };
  const response = await fetch(tickets, { method: "POST", headers });
  if (!response.ok) throw new Error("No ticket was issued.");
  const url = withoutTicket(address);
  url.pathname = (await response.json()).root + url.pathname.slice(rootOf(tickets).length);
  return url;
}
