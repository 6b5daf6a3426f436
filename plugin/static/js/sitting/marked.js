// A paper that was handed in lists any answer in this browser that the server never got.

import { element } from "../element.js";
import { Unsent } from "../unsent.js";
import { answerTo, inWords } from "./fields.js";

const notice = element("unsent");
const unsent = new Unsent(notice.dataset.attempt);
const trimmed = (values) => JSON.stringify(values.map((value) => value.trim()).filter(Boolean));

for (const [name, values] of unsent.entries) {
  if (trimmed(values) === trimmed(answerTo(name))) unsent.confirm(name, values);
}
for (const [name, values] of unsent.entries) {
  const line = notice.querySelector("ul").appendChild(document.createElement("li"));
  line.textContent = `Question ${name.slice(1)}: ${inWords(name, values)}`;
}
notice.hidden = !unsent.size;
