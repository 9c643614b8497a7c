//! From posts to folders. A post whose statement is to be fetched waits in a queue, so that the
//! extension has its reply at once and goes on to the next.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::{naming, post};
use crate::folder::skeleton::Language;
use crate::folder::{Draft, Drafted};
use crate::statement::{Link, fetch};

/// Any program on this machine may post, so a post must not be able to send us anywhere else.
const HOSTS: [&str; 4] =
    ["atcoder.jp", "codeforces.com", "www.codeforces.com", "mirror.codeforces.com"];
/// Few, as a site refuses a burst of requests.
const FETCHERS: usize = 3;
/// Counted from the post, so a silent site holds up a whole contest no longer than one problem.
const PATIENCE: Duration = Duration::from_secs(15);

/// A problem that has been put in a new folder.
pub struct Received {
    pub folder: PathBuf,
    pub drafted: Drafted,
    /// Why its statement could not be fetched.
    pub failure: Option<Error>,
}

#[derive(Clone)]
pub struct Inbox {
    language: Language,
    queue: Sender<Waiting>,
    news: Sender<Result<Received>>,
}

struct Waiting {
    draft: Draft,
    link: Link,
    deadline: Instant,
}

impl Inbox {
    pub fn open(language: Language) -> (Self, Receiver<Result<Received>>) {
        let ((queue, waiting), (news, told)) = (channel(), channel());
        let inbox = Self { language, queue, news };
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..FETCHERS {
            let (inbox, waiting) = (inbox.clone(), waiting.clone());
            let posts = std::iter::from_fn(move || waiting.lock().ok()?.recv().ok());
            std::thread::spawn(move || posts.for_each(|post| inbox.tell(inbox.read(post))));
        }
        (inbox, told)
    }

    pub fn take(&self, body: &[u8]) -> Result<()> {
        let draft = post::draft(body)?;
        // An interactive problem has no layout to read.
        match Link::parse(&draft.url).ok().filter(|link| may_fetch(link) && !draft.is_interactive) {
            Some(link) => {
                self.queue.send(Waiting { draft, link, deadline: Instant::now() + PATIENCE })?
            }
            None => self.tell(Ok(self.write(&draft, None)?)),
        }
        Ok(())
    }

    pub fn tell(&self, news: Result<Received>) {
        let _ = self.news.send(news);
    }

    fn read(&self, Waiting { mut draft, link, deadline }: Waiting) -> Result<Received> {
        let page = fetch(&link, deadline, |next| may_fetch(next) && next.host() == link.host());
        let failure = page.map(|page| draft.learn(page)).err();
        self.write(&draft, failure)
    }

    fn write(&self, draft: &Draft, failure: Option<Error>) -> Result<Received> {
        let drafted = draft.finish(Some(self.language))?;
        let folder = naming::new_folder(&draft.title)?;
        drafted.write(&folder)?;
        Ok(Received { folder, drafted, failure })
    }
}

fn may_fetch(link: &Link) -> bool {
    HOSTS.contains(&&*link.host()) && link.has_usual_port()
}
