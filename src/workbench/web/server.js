// The program behind the page: its latest posts, and the commands that are sent to it.

/** @import {Command, Posts, Reply} from "./types.js" */

const RETRY_MILLISECONDS = 1500;

/**
 * The latest post on each topic.
 * @type {Posts}
 */
export const posts = {};

/** @type {{topics: (keyof Posts)[], listener: () => void}[]} */
const listeners = [];
/** The number of the last post that has come. */
let seen = 0;
/**
 * Commands go one at a time, so that they are carried out in order.
 * @type {Promise<unknown>}
 */
let queue = Promise.resolve();

/**
 * Calls `listener` whenever there is news on any of the topics.
 * @param {(keyof Posts)[]} topics
 * @param {() => void} listener
 */
export function onNews(topics, listener) {
  listeners.push({ topics, listener });
}

/**
 * Waits a short while for news.
 * @returns {Promise<boolean>} Whether the program answered.
 */
async function fetchNews() {
  /** @type {{seen: number, posts: Record<string, unknown>, numbers: Record<string, number>} | null} */
  const news = await fetch(`news/${seen}`).then((response) => response.json()).catch(() => null);
  if (news === null) return false;
  // Another request may have brought some of these posts meanwhile.
  const fresh = Object.keys(news.posts).filter((topic) => news.numbers[topic] > seen);
  for (const topic of fresh) Object.assign(posts, { [topic]: news.posts[topic] });
  seen = Math.max(seen, news.seen);
  for (const { topics, listener } of listeners) if (topics.some((topic) => fresh.includes(topic))) listener();
  return true;
}

/**
 * Fetches news for as long as the page is open.
 * @param {(isRunning: boolean) => void} onContact
 * @returns {Promise<never>}
 */
export async function follow(onContact) {
  for (;;) {
    const isRunning = await fetchNews();
    onContact(isRunning);
    if (!isRunning) await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/**
 * Sends a command. By the time of its reply, the page shows what it changed.
 * @param {Command} command
 * @returns {Promise<Reply>}
 */
export function send(command) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(command) };
  const replied = queue.then(async () => {
    /** @type {Reply} */
    const reply = await fetch("command", request)
      .then((response) => response.json())
      .catch(() => ({ error: "hexfray has stopped" }));
    if ((reply.posted ?? 0) > seen) await fetchNews();
    return reply;
  });
  queue = replied.catch(reportError);
  return replied;
}
