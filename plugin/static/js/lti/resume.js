// Fetches the login's secret from the LMS's storage, and asks for this page again with a ticket.

import { ask } from "./storage.js";
import { withTicket } from "./tickets.js";

const refusal = document.getElementById("resume");
const { key, tickets } = refusal.dataset;
try {
  const { value } = await ask(refusal.dataset, "lti.get_data", { key });
  location.replace(await withTicket(location.href, tickets, value));
} catch {
  refusal.hidden = false;
}
