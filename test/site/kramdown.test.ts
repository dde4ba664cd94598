import { expect, test } from "vitest";
import { textOfProse } from "../../functions/content/prose/html-text.js";
import { renderOwnPost } from "../../functions/targets/hosted/own-posts/render.js";

test.each([
  "One\n\nsecret\n{: .hidden}\n\ntwo",
  "One\n  \nsecret\n{: .hidden}\n\t\ntwo",
  "One\n\n{: .hidden}\nsecret\nsecret\n\ntwo",
  "One\n\n{: .hidden}\n\nsecret \n \ntwo",
  "{: .d-none}\nsecret\n\nOne two",
  "One two\n\n{: .hidden}\nsecret",
  "One **secret**{: .hidden} two",
  "One [secret](/a/){: .sr-only} two",
  "One\n\n*secret **secret** secret*{: .hidden} two",
  "One\n\n{% include ad.html %}\n{: .hidden}\n\ntwo",
  "One\n\n{% highlight js %}\nsecret\n\nsecret\n{% endhighlight %}\n{: .hidden}\n\ntwo",
  "- One\n- {: .hidden} secret\n  secret\n  - secret\n\n  secret\n- two",
  "1. One\n   - {:.hidden} secret\n\ntwo",
  "One\n\nsecret\n{.hidden}\n\ntwo",
  "> One\n{.note #first}\n\ntwo",
  "One\n* TOC\n{:toc}\n\ntwo",
  "One\n\n1. TOC\n{:toc .large-only}\n\ntwo",
  "One\n\n{:toc}\n\ntwo",
  "One\n{: .notice}\n\n{: .lead}\ntwo",
])("of %j, what Jekyll showed is left", async (body) => {
  const { html } = await renderOwnPost(body, false);
  expect(textOfProse(html).trim().split(/\s+/)).toEqual(["One", "two"]);
});
