// Goes on to the LMS once the proof is safe, in a cookie or else in the LMS's storage.

import { sendJson } from "../request.js";
import { ask } from "./storage.js";

const offer = document.getElementById("login");
const login = offer.dataset;
const { kept } = await sendJson(login.check).catch(() => ({}));
const fields = { key: login.key, value: login.proof };
if (kept || (await ask(login, "lti.put_data", fields))) location.replace(login.next);
else offer.hidden = false;
