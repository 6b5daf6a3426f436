// Fetches the proof back from the LMS's storage, and sends the launch again with it.

import { ask } from "./storage.js";

const form = document.getElementById("recall");
const reply = await ask(form.dataset, "lti.get_data", { key: form.dataset.key });
form.elements.proof.value = reply?.value ?? "";
form.submit();
