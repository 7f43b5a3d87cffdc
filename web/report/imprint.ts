import { version } from "../../package.json";

/** It ends the page, and everything that is taken from it. */
export const imprint = `Restrata ${version} is for research and teaching. It is not a certified medical device.`;
