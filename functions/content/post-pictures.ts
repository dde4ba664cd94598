// A source's pictures are published from posts/pictures/, and its post refers to them as pictures/<name>.

const FOLDER = "pictures/";

/** Such as 3f2a9c01d4e5b678.jpg. The hash is of the picture and its source, so no two sources share a name. */
export const PICTURE_NAME = /^[\da-f]{16}\.(jpg|png)$/;

/** https://example.com/a.png, data:image/png… or /images/a.png */
export const NO_FILE_BESIDE_THE_POST = /^([a-z][a-z\d+.-]*:|\/)/i;

/** As a post's Markdown has it. */
export const pictureAddress = (name: string): string => FOLDER + name;

export const pictureKey = (name: string): string => `posts/${pictureAddress(name)}`;

/** The name of the source's picture that an address stands for. Undefined for any other address. */
export function pictureNamedBy(address: string): string | undefined {
  const name = address.slice(FOLDER.length);
  return address.startsWith(FOLDER) && PICTURE_NAME.test(name) ? name : undefined;
}

const MENTIONED_NAME = /(?<=pictures\/)[\da-f]{16}\.(?:jpg|png)/g;

/** The source's pictures that a file names anywhere. It need not be a post that parses. */
export const picturesMentionedIn = (text: string): string[] => [...new Set(text.match(MENTIONED_NAME))];
