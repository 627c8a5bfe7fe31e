// What the build wrote into the page: where things are, and the sentences that scripts show.

export const settings = JSON.parse(document.getElementById("dimred-settings").textContent);

/** The address of the whole site, which may be a sub-path of its server. */
export const siteRoot = new URL(settings.root, location.href);

/** A sentence from strings.py, in the page's language, with its placeholders filled. */
export const say = (key, values = {}) =>
  settings.strings[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
