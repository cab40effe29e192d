//! A search that outlives the call that began it. It borrows the engine's knowledge.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::knowledge::Knowledge;
use super::searcher::Searcher;
use super::watch::Bulletin;
use super::{Analysis, Error, Request};
use crate::platform::threads::{LastingThread, on_search_thread};

/// Dropping it ends the search, and waits for its thread.
pub struct Background {
    pub bulletin: Arc<Bulletin>,
    thread: AssertUnwindSafe<Option<LastingThread<Knowledge>>>,
}

impl Background {
    /// Without `announces`, the search leaves the engine's announcements as they are, since its
    /// position may never come.
    pub fn start(
        searcher: Searcher,
        knowledge: &mut Knowledge,
        request: Request<'static>,
        announces: bool,
    ) -> Result<Self, Error> {
        let no_thread = || Error::OutOfMemory("a thread to search on");
        // A process that forked while the search was building the shared tables would wait for ever.
        on_search_thread(|| searcher.network(&request)).ok_or_else(no_thread)??;
        let bulletin = Arc::new(Bulletin::new(request.started));
        let (posted, mut knowledge) = (Arc::clone(&bulletin), mem::take(knowledge));
        let thread = LastingThread::start(move || {
            let (announcements, callers) = (knowledge.announcements, request.progress);
            let progress = |analysis: &Analysis| {
                posted.post(analysis);
                if let Some(progress) = callers {
                    progress(analysis);
                }
            };
            let request =
                Request { meter: Some(&posted.meter), progress: Some(&progress), ..request };
            let result =
                catch_unwind(AssertUnwindSafe(|| searcher.think(&mut knowledge, &request)));
            if result.is_err() {
                knowledge = Knowledge::default();
            } else if !announces {
                knowledge.announcements = announcements;
            }
            posted.end(result.ok());
            knowledge
        });
        Ok(Self { bulletin, thread: AssertUnwindSafe(Some(thread.ok_or_else(no_thread)?)) })
    }

    /// Ends the search, and gives back what it borrowed. The child of a `fork` has lost that.
    pub fn end(&mut self) -> Option<Knowledge> {
        self.bulletin.stop();
        let thread = self.thread.take()?;
        if self.bulletin.is_orphaned() {
            mem::forget(thread);
            return None;
        }
        thread.join()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.end();
    }
}
