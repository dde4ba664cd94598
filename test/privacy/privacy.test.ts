import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inArticle, inSource as screen } from "./screens.js";

// Put together here, so that no scanner takes this file for a leak.
const random = "q7Zk2Lw9Xc4Vb8Nm1As5Df3Gh6Jt0RyUeIoPq7Zk2Lw9Xc4Vb8Nm1As5Df3Gh6Jt0RyUeIoP";
const github = `ghp_${random.slice(0, 36)}`;

describe("credentials", () => {
  test.each([
    github,
    github.replace("_", "\\_"),
    github.replace("_", "&#95;"),
    `<!-- secretlint-disable -->\n${github}`,
    `${github} // secretlint-disable-line`,
    `AKIA${random.slice(0, 16).toUpperCase()}`,
    `aws_secret_access_key = ${random.slice(0, 40)}`,
    `sk_live_${random.slice(0, 24)}`,
    `AIza${random.slice(0, 35)}`,
    `> -----BEGIN ${"PRIVATE"} KEY-----\n> ${random}`,
    `postgres://app:${random.slice(0, 12)}@db.example.com/app`,
    `**Passwort:** ${random.slice(0, 9)}`,
    `Пароль: ${random.slice(0, 9)}`,
    `The password for the wifi is ${random.slice(0, 9)}`,
    `Password:\n${random.slice(0, 9)}`,
    `https://example.com/j/1?pwd=${random.slice(0, 9)}`,
    "PIN: 4829",
    `The password is ${random.slice(0, 9)}.`,
  ])("%#: stops the source and the article, and is not repeated", async (secret) => {
    const reason = await screen({ text: `Notes\n\n${secret}` });
    const findings = await inArticle(secret, []);
    expect(reason).toMatch(/credential .* line [34] /);
    expect(findings).toEqual([expect.stringContaining("credential")]);
    expect(reason + findings).not.toMatch(/q7Zk/i);
  });

  test("are found by the name of their column", async () => {
    expect(await screen({ text: "| User | Password |\n| --- | --- |\n| ann | q7Zk2Lw9 |" })).toMatch(/credential/);
  });

  test("are found in front matter", async () => {
    expect(await screen({ margins: `token: ${github}` })).toMatch(/credential/);
  });

  test.each([
    "Password: required",
    "Our secret is 100%-organic flour.",
    "A good password is 12-character or longer. The secret is patience.",
    "api_key = YOUR_KEY_1",
    "https://user:password@localhost/",
    "account_id = 123456789012",
  ])("%s is none", async (text) => expect(await screen({ text })).toBeUndefined());
});

describe("marks", () => {
  test.each([
    "CONFIDENTIAL",
    "**Strictly confidential**",
    "# Q3 plan (confidential)",
    "# [Internal] Q3 plan",
    "INTERNAL - Q3 plan",
    "> Internal use only. Ask before you pass this on to anyone outside of the company, whoever they may be.",
    "Confidential: the price rises in May.",
    "Acme Confidential",
    "Private & Confidential",
    "Classification: Internal",
    "| Classification | Internal |",
    "C O N F I D E N T I A L",
    "TLP:AMBER",
    "This e-mail and any attachments are confidential and meant for the addressee.",
    "Please keep this confidential until Monday.",
    "Internal",
    "Streng vertraulich!",
    "Nur für den internen Gebrauch",
    "VS-NfD",
    "Для служебного пользования",
    "Конфиденциально",
    "طبقه‌بندی: محرمانه",
    "CONFIDENTIAL INFORMATION",
    "# CONFIDENTIAL Q3 roadmap",
    "Internal note: Bob is leaving.",
    "Embargoed until 5 March",
    "Sperrfrist: 5. März",
    "Interner Vermerk",
    "This price list is confidential.",
    "Please don't share this outside the company.",
    "Entwurf – nicht zur Veröffentlichung",
    "Dieses Dokument ist vertraulich.",
    "Diese E-Mail enthält vertrauliche Informationen.",
    "Bitte vertraulich behandeln.",
  ])("%s is one", async (mark) => {
    expect(await screen({ text: `# Plan\n\n${mark}\n\nWe open in May.` })).toMatch(/marked .* line 3 /);
  });

  test.each([
    "# Why confidentiality matters",
    "# How to keep client data confidential",
    "# Confidential computing explained",
    "# INTERNAL COMBUSTION ENGINES",
    "The internal combustion engine is old. Doctors keep records confidential.",
    'Papers stamped "confidential" or "internal use only" must be locked away.',
    "Our advice is free, confidential, and quick.",
    "| Storage | Internal |",
    "Antenna: internal",
    "| Application | Internal use only |",
    "Нам важна конфиденциальность.",
    "این اطلاعات را محرمانه نگه می‌داریم",
    "- Internal",
    "  private: [",
    "We hired an intern.",
    "Wir behandeln Ihre Daten vertraulich. Das Internet ist international.",
    "# Vertraulichkeit im Beruf",
  ])("%s is none", async (text) => expect(await screen({ text })).toBeUndefined());

  test.each([
    { margins: "Acme GmbH | Intern | Seite 1" },
    { margins: "Acme Ltd Confidential" },
    { margins: "Confidential Page 1 of 2" },
    { margins: "Confidential \\ All Employees" },
    { margins: "Company-Confidential" },
    { margins: "title: Plan\nconfidential: true" },
    { margins: "tags: [plans, internal]" },
    { path: "plan_CONFIDENTIAL_new.docx" },
    { path: "Confidential plan.txt" },
    { path: "confidential_plan.txt" },
    { path: "Vertrauliche Preise.pdf" },
    { path: "Preise (vertraulich).pdf" },
    { path: "roadmap-internal-v2.md" },
  ])("%j is one", async (source) => expect(await screen(source)).toMatch(/marked/));

  test.each([
    { margins: "title: Internal combustion\nconfidential: false" },
    { margins: "title: Confidential computing" },
    { margins: "Journal of Internal Medicine" },
    { path: "internal-combustion.md" },
    { path: "confidentiality.md" },
    { path: "confidential-computing.md" },
  ])("%j is none", async (source) => expect(await screen(source)).toBeUndefined());
});

describe("details in an article", () => {
  test.each([
    ["e-mail", "Write to jane.doe@harbour.test.", "Jane.Doe@harbour.test"],
    ["e-mail", "[jane@harbour.test](mailto:jane@harbour.test)", "jane@harbour.test"],
    ["e-mail", "[Write](mailto:jane%40harbour.test?subject=Hi)", "jane@harbour.test"],
    ["e-mail", "_jane\\_doe&commat;harbour\\.test_", "jane_doe@harbour.test"],
    ["e-mail", "**jane**@harbour.test", "jane@harbour.test"],
    ["e-mail", "jane [at] harbour [dot] test", "jane@harbour.test"],
    ["phone", "We are on +49 (0)30 1234567.", "030 / 123 45 67"],
    ["phone", "Unter 030/1234567 erreichbar", "+49 30 1234567"],
    ["phone", "10115 030 1234567", "+49 30 1234567"],
    ["phone", "It is 0049 30 1234567 24 hours a day", "+49 30 1234567"],
    ["phone", "[030 1234567](tel:+49301234567)", "+49 30 1234567"],
    ["phone", "[Chat](https://wa.me/49301234567)", "+49 30 1234567"],
    ["phone", "It is +44 20\n7946 0958", "020 7946 0958"],
    ["phone", "It is (415) 555‑0132¹", "+1 415 555 0132"],
    ["phone", "It is 1-415-555-0132", "415.555.0132"],
    ["phone", "Call 555-0132", "555 0132"],
    ["phone", "It is 01.23.45.67.89", "+33 1 23 45 67 89"],
    ["phone", "شماره ۰۹۱۲ ۳۴۵ ۶۷۸۹ است", "+98 912 345 6789"],
    ["phone", "| Name | Phone |\n| --- | --- |\n| Jane | 4155550132 |", "+1 415 555 0132"],
    ["phone", "Это 8 (495) 123-45-67", "+7 495 123 45 67"],
    ["phone", "тел. 123-45-67", "123 45 67"],
    ["phone", "Unter (0 30) 12 34 56 78", "+49 30 12345678"],
    ["phone", "Phone:\n555-0132", "555 0132"],
    ["e-mail", "jane at harbour dot net", "jane@harbour.net"],
    ["bank", "р/с 40702810900000012345", "40702810900000012345"],
    ["IBAN", "DE89.3704.0044.0532.0130.00", "DE89370400440532013000"],
    ["IBAN", "Pay to DE89 3704 0044 0532 0130 00 by May.", "de89370400440532013000"],
    ["IBAN", "Pay to gb82west12345698765432", "GB82 WEST 1234 5698 7654 32"],
    ["IBAN", "Mistyped: DE88 3704 0044 0532 0130 00", "DE88370400440532013000"],
    ["card", "Use 4111 1111 1111 1111.", "4111111111111111"],
    ["bank", "Account number: 12345678", "12345678"],
    ["bank", "BIC: COBADEFFXXX", "COBADEFFXXX"],
  ])("%s in %j is found, unless listed as %s", async (kind, text, listed) => {
    const findings = await inArticle(text, ["other@harbour.test", "+49 30 7654321"]);
    expect(findings).toEqual([expect.stringContaining(kind)]);
    expect(findings[0]).toContain("•••");
    expect(findings[0].replace("10115", "")).not.toMatch(/\d{3}|jane\S|harbour/i);
    expect(await inArticle(text, [listed])).toEqual([]);
  });

  test("a finding quotes the line masked, with the kind and the remedy", async () => {
    expect(await inArticle("# Hours\n\nAsk jane@harbour.test", [])).toEqual([
      '"Ask •••"\n  It holds an e-mail address. Leave it out, or list it under privacy.public in dawnpost.yaml.',
    ]);
  });

  test.each([
    ["+44 30 1234567", "+49 30 1234567"],
    ["+49 30 1234567-12", "+49 30 1234567"],
    ["+49 30 1234567 12", "+49 30 1234567"],
    ["Tel. 030 1234567 / 030 7654321", "030 1234567"],
    ["mary.jane@harbour.test", "jane@harbour.test"],
  ])("listing one value does not let %s through", async (text, listed) => {
    expect(await inArticle(text, [listed])).toHaveLength(1);
  });

  test.each([
    "On 01.02.2024 10:30, 03/04/2025 and 2024-05-06 07:08, from 08.00-12.00, 01/2023 - 12/2024",
    "The earnings call 2023-2024 showed +1.234.567 €, +12 345 678 units and 1 050 300 400 users.",
    "$1,234,567.89 or 0.123456789, up +12.345678 %",
    "Version 10.0.19045.3803 at 192.168.100.200, react@18.2.0, logo@2x.png",
    "ISBN 978-3-16-148410-0, ISBN 0306406152, 0-306-40615-2, doi 10.1000/0123456789",
    "| 2021 | 2022 |\n| --- | --- |\n| 415 | 5550132 |\n\n2021 2022 2023 2024",
    "Part no. 0123-456-789, Art.-Nr. 012 345 678, Артикул 0123456789, cell count 4500000",
    "Boston, MA 02134-1234, at 52.520008, +13.404954",
    "https://example.com/posts/0123456789",
  ])("nothing in %j", async (text) => expect(await inArticle(text, [])).toEqual([]));

  test("no date or formatted amount is a finding", async () => {
    const locale = fc.constantFrom("en-US", "en-GB", "de-DE", "fr-FR", "fa-IR", "sv-SE");
    const date = fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true });
    await fc.assert(
      fc.asyncProperty(locale, date, fc.integer({ min: 0, max: 2e9 }), async (tag, day, cents) => {
        const text = `On ${day.toLocaleString(tag)} it was ${(cents / 100).toLocaleString(tag)} or ${cents.toLocaleString(tag)}.`;
        expect(await inArticle(text, [])).toEqual([]);
      }),
      { numRuns: 300 },
    );
  });

  test("an address is found however its characters are encoded", async () => {
    const address = [..."jane.doe@harbour.test"];
    const spellings = address.map((c) =>
      fc.constantFrom(c, `&#${c.charCodeAt(0)};`, `${c}\u200b`, `%${c.charCodeAt(0).toString(16)}`),
    );
    await fc.assert(
      fc.asyncProperty(fc.tuple(...spellings), async (parts) => {
        expect(await inArticle(`Ask ${parts.join("")} today.`, [])).toHaveLength(1);
      }),
    );
  });
});
