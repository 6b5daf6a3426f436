// LTI platform storage: the LMS's page keeps a value for a frame that may keep no cookies.

// Only an LMS that has stored a value is asked for one, so its answer is worth waiting for.
const PATIENCE = { "lti.put_data": 2000, "lti.get_data": 15000 };

function storageFrame(name) {
  const host = window.parent === window ? window.opener : window.parent;
  if (!host || !name) return null;
  try {
    return name === "_parent" ? host : host.frames[name];
  } catch {
    return null; // The LMS named a frame that this page of it does not have.
  }
}

// Resolves to the LMS's reply, or to null. Canvas's mobile apps never answer.
export function ask({ frame, platform }, subject, fields) {
  const target = storageFrame(frame);
  if (!target) return Promise.resolve(null);
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return new Promise((resolve) => {
    setTimeout(() => resolve(null), PATIENCE[subject]);
    addEventListener("message", ({ origin, data }) => {
      if (origin !== platform || data?.message_id !== id) return;
      if (data.subject === `${subject}.response`) resolve(data.error ? null : data);
    });
    target.postMessage({ subject, message_id: id, ...fields }, platform);
  });
}
