import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSource } from "../../functions/inbox/read/index.js";
import { mail } from "../read/documents.js";
import { inArticle, inSource } from "./screens.js";

// All examples are model-written.
const PROSE = "We moved the office to a new file server in May, and nobody lost any work.";
const inFile = async (path, content) => inSource({ path, ...(await readSource(path, Buffer.from(content))) });

describe("requests not to publish", () => {
  test.each([
    "Don't publish this yet",
    "It went well, but please don’t publish this yet, as the client has not agreed.",
    "We talked for an hour about the move and the costs of it all, so please do not\npublish this before March.",
    "Off the record, we are about to lose the account.",
    'She said "off the record, we lose money on it" and left.',
    "He told me off the record that they will close.",
    "All of these figures are under NDA until June.",
    "Hi Sam, this is confidential, please don't share.",
    "Keep this between us.",
    "pls dont share",
    "Use `rsync` but do not publish this `yet.sh`",
    "We run `a.sh` under NDA with `b`",
    "This shouldn't be published.",
    "This must not go on the website.",
    "I'd rather you didn't publish this.",
    "Don't publish the bit about the rent.",
    "Merci de ne pas mettre ça sur le blog.",
    "Esto no es para el blog.",
    "This must not be published.",
    "Das bitte noch nicht veröffentlichen.",
    "Bitte nicht veroeffentlichen, der Kunde weiß noch nichts.",
    "Das ist vertraulich, bitte nicht weitergeben.",
    "Das Projekt steht unter NDA.",
    "Das bleibt unter uns.",
    "CONFIDENTIEL",
    "Usage interne uniquement",
    "Merci de ne pas publier ceci pour le moment.",
    "Ne publie pas encore ça.",
    "C'est confidentiel, merci de ne pas diffuser.",
    "Le projet est sous NDA.",
    "Ça reste entre nous.",
    "Estrictamente confidencial",
    "Solo para uso interno",
    "Por favor, no publiques esto todavía.",
    "No lo publiques todavia.",
    "Esto es confidencial, por favor no lo compartas.",
    "Estamos bajo acuerdo de confidencialidad.",
    "Пожалуйста, пока не публикуйте это.",
    "Это пока не публикуй.",
    "Это конфиденциально, не пересылайте.",
    "Проект под NDA.",
    "Это не для печати.",
    "لطفاً این را فعلاً منتشر نکنید.",
    "این مطلب محرمانه است.",
    "بین خودمان بماند، قرارداد تمدید نمی‌شود.",
    "لطفا منتشر نكنيد",
  ])("%j is one", async (request) => {
    expect(await inSource({ text: `# Move\n\n${PROSE}\n\n${request}` })).toMatch(/marked .* line 5 /);
  });

  test.each([
    "Pick a long password, and don't share it with anyone.",
    "Don't share your password.",
    "Do not share this folder with guests.",
    "Don't forward this port to the internet.",
    "Write the post, but don't publish it yet.",
    "Blow the dust off the record player.",
    'Journalists disagree on what "off the record" means.',
    "Ask new staff to sign an NDA.",
    "This is confidential computing in a nutshell.",
    "Das Passwort bitte nicht weitergeben.",
    "Ne partagez pas votre mot de passe.",
    "No compartas tu contraseña.",
    "Не пересылайте пароли по почте.",
    "رمز خود را با دیگران به اشتراک نگذارید.",
    "- Kitchen Confidential",
    "Kitchen Confidential, Anthony Bourdain",
    "*Kitchen Confidential*",
    "Reading: Kitchen Confidential (2000)",
    "| Kitchen Confidential | 2000 |",
    "1. *Off the Record* by a music writer",
    'We watched "For Your Eyes Only".',
    "```cpp\nclass Hive {\nprivate:\n  int bees;\n};\n```",
    "```ruby\nclass Hive\n  private\n\n  def feed; end\nend\n```",
    "```nginx\nlocation /files/ {\n  internal;\n}\n```",
    "```yaml\nprivate: true\npublished: false\n```",
    "    class Hive\n    private\n    end",
    "`private`",
    "| `internal` | Seen in one module |",
  ])("%j is none", async (text) => expect(await inSource({ text: `${PROSE}\n\n${text}` })).toBeUndefined());

  test.each(["DO NOT PUBLISH bread.md", "do-not-publish-bread.md", "bread (not for blog).md", "bread-private.md"])(
    "the name %s is one",
    async (path) => expect(await inSource({ path })).toMatch(/marked .* file name/),
  );

  test("one in a comment counts, though an aside there does not", async () => {
    for (const comment of ["<!-- don't publish\nthis yet -->", "%% CONFIDENTIAL %%"]) {
      expect(await inFile("a.md", `${comment}\n\n${PROSE}`)).toMatch(/marked .* a comment/);
    }
    expect(await inFile("a.md", `${PROSE} %% Internal note: the PIN is 4711 %%`)).toBeUndefined();
  });

  test("a stamp in a code comment counts", async () => {
    expect(await inSource({ text: "```sh\n# CONFIDENTIAL\nls\n```" })).toMatch(/marked .* line 2 /);
  });
});

describe("front matter and folders", () => {
  test.each([
    "---\nprivate: true\n---",
    "---\ntitle: Move\npublish: false # for now\n---",
    '---\r\nPublished: "false"\r\n---',
    "\ufeff---\nprivate: yes\n---",
    "+++\npublish = false\n+++",
    "---\nprivate: true",
  ])("%j is a mark, in Markdown and in plain text", async (head) => {
    for (const name of ["a.md", "a.txt"]) expect(await inFile(name, `${head}\n\n${PROSE}`)).toMatch(/marked/);
  });

  test.each(["private: false", "publish: true", "draft: true", "title: Kitchen Confidential"])(
    "%s is none",
    async (field) => expect(await inFile("a.md", `---\n${field}\n---\n${PROSE}`)).toBeUndefined(),
  );

  test.each([
    "Private",
    "next/confidential",
    "Clients/_private/2026",
    "01 Private notes",
    "Clients (confidential)",
    "Do not publish",
    "Vertraulich",
    "Privé",
    "NDA",
    "محرمانه",
  ])("the folder %s is a mark", async (folder) => {
    expect(await inSource({ path: `${folder}/a.md` })).toMatch(/marked .* its folder/);
  });

  test.each(["private-cloud", "Confidential computing", "Notes", "2026", "Internal combustion"])(
    "the folder %s is none",
    async (folder) => expect(await inSource({ path: `${folder}/a.md` })).toBeUndefined(),
  );
});

describe("guessed credentials", () => {
  test.each([
    ["DB_PASS=Tr0ub4dor", "Tr0ub4dor"],
    ["export DB_PASS='sunshine'", "sunshine"],
    ["POSTGRES_PASSWORD: sunshine", "sunshine"],
    ["MAILER_KEY=9f3k2m8x1q7z", "9f3k2m8x1q7z"],
    ["The PIN is 4711.", "4711"],
    ["The PIN for the alarm is **4711**", "4711"],
    ["PIN 4711", "4711"],
    ["Die PIN lautet 4711", "4711"],
    ["The door code is 2580", "2580"],
    ["Passcode: 482913", "482913"],
    ["Login: admin / Sommer2024!", "Sommer2024"],
    ["Login: admin / sunshine", "sunshine"],
    ['The wifi password is "sunshine".', "sunshine"],
    ["Password: $ummer2024", "ummer2024"],
    ["Mot de passe : Soleil2024", "Soleil2024"],
    ["Contraseña: Verano2024", "Verano2024"],
    ["Password: BlueHorseBattery", "Horse"],
    ["Passwort: correct-horse-battery", "horse"],
    ['The password is "blue horse battery".', "horse"],
    ["We changed the password to Sommer2024.", "Sommer"],
    ["The new password will be Sommer2024.", "Sommer"],
    ["Use password Sommer2024 to log in.", "Sommer"],
    ["Password (new): Sommer2024", "Sommer"],
    ["WiFi: Bakery-Guest / Sommer2024!", "Sommer"],
    ["The code for the back door is 4711.", "4711"],
    ["WLAN-Schlüssel: 8273645519283746", "3746"],
    ["Clave: Verano2024", "Verano"],
    ["Digicode : 47A11", "47A11"],
    ["PIN: 4711 1234", "1234"],
    ["mysql -u root -pSommer2024 shop", "Sommer"],
    ["curl -u anna:Sommer2024 https://shop.example.com", "Sommer"],
    ["Password: a*b_1*xyz9", "xyz9"],
  ])("%s is found, and quoted without its value", async (line, value) => {
    const reason = await inSource({ text: `${PROSE}\n\n${line}` });
    expect(reason).toMatch(/^".*•••.*"\n.*credential .* line 3 /);
    expect(reason).toContain(line.slice(0, 3));
    expect(reason).not.toContain(value);
  });

  test.each([
    "POSTGRES_PASSWORD: changeme123",
    "DB_PASS=changeme",
    "DB_PASS=$PASSWORD",
    "DB_PASS=<your password>",
    "MYSQL_ROOT_PASSWORD=my-secret-pw",
    "DB_PASSWORD=/run/secrets/db1",
    'password = os.environ["DB_PASS"]',
    "password = req.body.password2;",
    "postgres://postgres:postgres@localhost:5432/app",
    "mysql://root:password@127.0.0.1/app",
    `token: ghp_${"x".repeat(36)}`,
    "The password for your booking account - pat.lee@harbour.test - was changed on Monday.",
    "Password: unchanged",
    'getpass("Password: ", stream="tty")',
    "mysql -u root -p shop",
    "curl -u user:password https://shop.example.com",
    "Our address: Mumbai, PIN 400001",
    'git config user.email "you@yourdomain.com"',
    "Test with card 4242 4242 4242 4242.",
    "The default PIN is 0000.",
    "Login: username / password",
    "Login: admin / admin",
    "Login: https://portal.harbour.test/start1",
    "The second pass is 3-4 times faster.",
    "Write to jane@example.com, ann@mail.example.org or bo@shop.example.",
    'ssh-keygen -C "you@example.test"',
    "ssh deploy@backup.harbour.test",
    "ssh -i ~/.ssh/id -p 2222 deploy@backup.harbour.test uptime",
    "rsync -av ./site/ deploy@backup.harbour.test:/srv/site/",
    "git clone ssh://deploy@git.harbour.test/site",
    "systemctl status getty@tty1.service",
  ])("%s is no finding in a source or an article", async (text) => {
    expect(await inSource({ text })).toBeUndefined();
    if (!text.includes("pat.lee")) expect(await inArticle(text)).toEqual([]);
  });

  test.each(["For ssh access mail jane@harbour.test", "ssh-keygen -C jane@harbour.test", "jane@myexample.com"])(
    "%s still holds an address",
    async (text) => expect(await inArticle(text)).toEqual([expect.stringContaining("e-mail")]),
  );

  test("a quote masks every secret on its line, wherever a long line is cut", async () => {
    const words = fc.integer({ min: 0, max: 80 }).map((count) => "word ".repeat(count));
    await fc.assert(
      fc.asyncProperty(words, words, words, async (a, b, c) => {
        const text = `${a}. Off the record, ${b}the PIN is 471147 and ${c}jane@harbour.test has +49 30 7654321.`;
        const reason = await inSource({ text });
        expect(reason).toContain("Off the record");
        expect(reason).not.toMatch(/47|jane|bour|\.test|76|21/);
      }),
    );
  });
});

describe("phone numbers", () => {
  test.each([
    ["Llámame al 612 345 678.", {}],
    ["Ana está en el 612 345 678.", { site: { title: "Notas", language: "es" } }],
    ["Ana is on 612 34 56 78.", {}],
    ["Piotr: 512 345 678", { schedule: { timeZone: "Europe/Warsaw" } }],
    ["Zadzwoń pod 512 345 678", {}],
    ["Wei is on 138 0013 8000.", {}],
    ["电话13800138000", {}],
    ["Priya is on 98765 43210.", {}],
    ["Priya is on 9876543210.", { schedule: { timeZone: "Asia/Kolkata" } }],
    ["Kari is on 912 34 567.", {}],
    ["Kari is on 22 12 34 56.", {}],
    ["https://harbour.test/send?phone=49301234567", {}],
    ["Mobile: 1 250 500", {}],
  ])("%s is one", async (text, settings) => {
    expect(await inArticle(text, [], settings)).toEqual([expect.stringMatching(/^"\D*•••\D*"\n.*phone number/)]);
  });

  test.each([
    "Mobile users rose to 1 250 500",
    "Mobile users rose to 612 345 678",
    "Call volume in the year was 2 450 300",
    "Order number 612 34 56 78",
    "See https://harbour.test/t/call-for-help-2021/98765-43210 for more",
    "From 5000-6000 units, or 2200 3300",
  ])("%s is none", async (text) => expect(await inArticle(text)).toEqual([]));

  test("an amount is none even where phone numbers look like it", async () => {
    const settings = { site: { title: "Notas", language: "es" } };
    expect(await inArticle("Costó 612 345 678 euros. Pedido 612345678.", [], settings)).toEqual([]);
  });
});

describe("a mail's disclaimer", () => {
  const DISCLAIMERS = [
    "This message may contain confidential information. If you are not the intended recipient, please delete it.",
    "This email is confidential and intended solely for the addressee.",
    "CONFIDENTIALITY NOTICE: This e-mail and any attachments are confidential.\nIf you received it in\nerror, notify the sender. Any unauthorised use is prohibited.",
    "Disclaimer\n\nThe information in this email is confidential and may be legally privileged.",
    "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige Adressat sind, informieren Sie bitte den Absender.",
    "Ce message est confidentiel et réservé à son destinataire. Toute diffusion non autorisée est interdite.",
    "Este mensaje es confidencial. Si usted no es el destinatario, por favor elimínelo.",
    "Это сообщение конфиденциально. Если вы получили его по ошибке, удалите его.",
    "این ایمیل محرمانه است. اگر گیرنده مورد نظر نیستید، آن را حذف کنید.",
  ];

  test.each(DISCLAIMERS)("%j is dropped, wherever the mail was saved", async (disclaimer) => {
    const files = [
      ["a.txt", `${PROSE}\n\n${disclaimer}`],
      ["a.md", `${PROSE}\n\n${disclaimer}\n`],
      ["a.eml", mail(`${PROSE}\n\n${disclaimer}`)],
      ["a.eml", mail(`${PROSE}\n\n-- \nSam\n${disclaimer}`)],
      ["a.eml", mail(`<p>${PROSE}<hr><p><i>${disclaimer.replace("\n\n", "<p>")}`, "Content-Type: text/html")],
    ];
    for (const [name, content] of files) {
      const { text } = await readSource(name, Buffer.from(content));
      expect(text.replace("# Harvest\n\n", "")).toBe(PROSE);
      expect(await inFile(name, content)).toBeUndefined();
    }
  });

  test("the words around it stay", async () => {
    const thread = `${PROSE}\nSam\n${DISCLAIMERS[0]} We start on Monday.\n\n${PROSE.repeat(4)}`;
    const { text } = await readSource("a.txt", Buffer.from(thread));
    expect(text).toBe(`${PROSE}\nSam\nWe start on Monday.\n\n${PROSE.repeat(4)}`);
  });

  test.each([
    `This is confidential, please don't share.\n\n${DISCLAIMERS[0]}`,
    `${DISCLAIMERS[0]} Please don't publish this message.`,
    `${PROSE}\n\n-- \nStrictly confidential\n${DISCLAIMERS[1]}`,
    "This email is confidential.",
    "This proposal is confidential and intended solely for the addressee.",
  ])("it hides no real mark in %j", async (body) => expect(await inFile("a.eml", mail(body))).toMatch(/marked/));
});

describe("Markdown that hides text by its colour", () => {
  const read = async (text) => (await readSource("a.md", Buffer.from(text))).text;
  const white = (text) => `<span style="color: white">${text}</span>`;

  test("white text is left out, unless it stands on a dark ground", async () => {
    const text = await read(`<div style="background: navy">${white("Pears")}</div>\n\nApples ${white("Wages")}`);
    expect([text.includes("Pears"), text.includes("Wages")]).toEqual([true, false]);
  });

  test("a figure that is partly hidden is refused", async () => {
    await expect(read(`It cost 1${white("2")}00.`)).rejects.toThrow(/partly hidden/);
  });
});
