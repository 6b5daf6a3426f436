// Today sends what an earlier visit left unsent, and then counts again.

import { flush, unsent } from "./outbox.js";

if (unsent.size) flush().then((refused) => refused.length || location.reload());
