//! The latest post on each topic, for the page to fetch, and the work that makes those posts.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::refusal::Refusal;
use crate::study::{CancelToken, Options};

/// A part of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Topic {
    Scenario,
    Odds,
    Answer,
    Battle,
    Report,
}

#[derive(Debug, Default)]
struct Posts {
    count: u64,
    /// Each with its number.
    latest: BTreeMap<Topic, (u64, Arc<Value>)>,
}

/// The posts that a page has not seen.
#[derive(Debug, Serialize)]
pub(super) struct News {
    /// The number of the last post.
    seen: u64,
    posts: BTreeMap<Topic, Arc<Value>>,
    /// The number of each.
    numbers: BTreeMap<Topic, u64>,
}

/// Clones share their posts.
#[derive(Clone, Debug, Default)]
pub(super) struct Bulletin(watch::Sender<Posts>);

impl Bulletin {
    pub(super) fn post(&self, topic: Topic, post: Value) {
        self.post_unless(&CancelToken::new(), topic, post);
    }

    /// The token is read under the lock, so that cancelled work cannot post over the work that replaced it.
    fn post_unless(&self, cancel: &CancelToken, topic: Topic, post: Value) {
        self.0.send_if_modified(|posts| {
            let is_wanted = !cancel.is_cancelled();
            if is_wanted {
                posts.count += 1;
                posts.latest.insert(topic, (posts.count, Arc::new(post)));
            }
            is_wanted
        });
    }

    /// The posts after number `seen`. If there are none, it waits so long for one.
    pub(super) async fn news(&self, seen: u64, wait: Duration) -> News {
        let mut receiver = self.0.subscribe();
        drop(tokio::time::timeout(wait, receiver.wait_for(|posts| posts.count > seen)).await);
        let posts = self.0.borrow();
        let unseen = posts.latest.iter().filter(|(_, (number, _))| *number > seen);
        let (numbers, unseen) =
            unseen.map(|(&topic, (number, post))| ((topic, *number), (topic, Arc::clone(post)))).unzip();
        News { seen: posts.count, posts: unseen, numbers }
    }

    /// The number of the last post.
    pub(super) fn count(&self) -> u64 {
        self.0.borrow().count
    }
}

/// Work on one topic, which posts until its options' token is cancelled.
#[derive(Clone, Debug)]
pub(super) struct Task {
    pub bulletin: Bulletin,
    pub topic: Topic,
    /// The number of the draft that it is about.
    pub draft: u64,
    pub options: Options,
}

impl Task {
    /// `post` is an object, to which the draft's number is added.
    pub(super) fn post(&self, mut post: Value) {
        post["draft"] = json!(self.draft);
        self.bulletin.post_unless(&self.options.cancel, self.topic, post);
    }

    /// Does `work` on a thread of its own, and posts its progress and then its result. Each post has `heading`.
    pub(super) fn spawn(self, heading: Value, work: impl FnOnce(Options) -> Result<Value, Refusal> + Send + 'static) {
        let mut options = self.options.clone();
        let post = move |key: &str, value: Value| self.post(json!({"heading": heading, key: value}));
        post("progress", json!(0));
        let follow = post.clone();
        options.set_progress(move |own| follow("progress", json!(crate::stats::share(own.done, own.expected))));
        std::thread::spawn(move || match work(options) {
            Ok(result) => post("result", result),
            Err(refusal) => post("error", json!(refusal.0)),
        });
    }
}
