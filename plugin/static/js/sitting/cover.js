// A quiz's cover says so if the attempt under way has answers that were never sent.

import { element } from "../element.js";
import { Unsent } from "../unsent.js";

const notice = element("unsent");
if (notice) notice.hidden = !new Unsent(notice.dataset.attempt).size;
