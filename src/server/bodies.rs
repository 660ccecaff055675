//! Reading request bodies within a fixed amount of memory.

use std::time::Duration;

use axum::body::Body;
use axum::http::StatusCode;
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::fault::Fault;
use super::settings::MAX_MESSAGE_BYTES;

/// A body of up to this size needs no permits.
const FREE_BYTES: usize = 8_000;

/// The memory budget for bodies. An upload takes permits only for the bytes that it has sent, so a
/// paused one leaves room for the others.
pub struct BodyBudget {
    /// One permit for each byte.
    shared: Semaphore,
    /// Each permit is room for one whole body. Without these, many half-read bodies could use all
    /// the shared bytes and then wait for each other.
    reserve: Semaphore,
    longest_pause: Duration,
    longest_upload: Duration,
}

/// A body, which holds its permits until it is dropped.
#[derive(Default)]
pub struct Contents<'a> {
    pub bytes: Vec<u8>,
    shared: Option<SemaphorePermit<'a>>,
    reserve: Option<SemaphorePermit<'a>>,
}

impl BodyBudget {
    pub const fn new() -> Self {
        Self {
            shared: Semaphore::const_new(32 * MAX_MESSAGE_BYTES),
            reserve: Semaphore::const_new(8),
            longest_pause: Duration::from_secs(5),
            longest_upload: Duration::from_secs(30),
        }
    }

    /// The outer error is a timeout, which ends the request. The inner one means a bad body, which
    /// each route may report in its own way.
    pub async fn read(&self, body: Body) -> Result<Result<Contents<'_>, Fault>, Fault> {
        let reading = timeout(self.longest_upload, self.read_frames(body));
        reading.await.map_err(|_| too_slow("The body took too long".into()))?
    }

    /// An oversized body is read to its end and discarded, because a client that is cut off while
    /// still sending never sees the error.
    async fn read_frames(&self, mut body: Body) -> Result<Result<Contents<'_>, Fault>, Fault> {
        let stalled = |_| {
            let seconds = self.longest_pause.as_secs();
            too_slow(format!("The body took too long: nothing came for {seconds} seconds"))
        };
        let mut kept = Ok(Contents::default());
        while let Some(frame) = timeout(self.longest_pause, body.frame()).await.map_err(stalled)? {
            let Ok(frame) = frame else {
                return Ok(Err(Fault::Refused("The body was cut off".into())));
            };
            match (&mut kept, frame.data_ref()) {
                (Ok(contents), Some(more))
                    if contents.bytes.len() + more.len() <= MAX_MESSAGE_BYTES =>
                {
                    self.make_room(contents, more.len()).await;
                    contents.bytes.extend_from_slice(more);
                }
                (_, Some(_)) => kept = Err(Fault::TooLarge),
                (_, None) => {}
            }
        }
        Ok(kept)
    }

    async fn make_room<'a>(&'a self, contents: &mut Contents<'a>, more: usize) {
        if contents.bytes.len() + more <= FREE_BYTES || contents.reserve.is_some() {
            return;
        }
        tokio::select! {
            biased;
            Ok(room) = self.shared.acquire_many(more as u32) => match &mut contents.shared {
                Some(held) => held.merge(room),
                None => contents.shared = Some(room),
            },
            Ok(room) = self.reserve.acquire() => {
                (contents.shared, contents.reserve) = (None, Some(room));
            }
        }
    }
}

fn too_slow(cause: String) -> Fault {
    Fault::Http(StatusCode::REQUEST_TIMEOUT, cause)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use futures::future::join_all;
    use futures::{FutureExt, StreamExt, stream};
    use tokio::task::{unconstrained, yield_now};

    use super::*;

    const CHUNK: usize = 10_000;

    fn chunks(bytes: usize) -> impl futures::Stream<Item = Result<Vec<u8>, Infallible>> {
        stream::repeat(Ok(vec![b' '; CHUNK])).take(bytes / CHUNK)
    }

    fn paused_after(bytes: usize) -> Body {
        Body::from_stream(chunks(bytes).chain(stream::pending()))
    }

    /// Whether a whole body is read with no waiting, while `count` others have paused.
    fn is_read_beside(count: usize, paused_at: usize) -> bool {
        let bodies = BodyBudget::new();
        let start = |body| Box::pin(unconstrained(bodies.read(body)));
        let mut paused: Vec<_> = (0..count).map(|_| start(paused_after(paused_at))).collect();
        assert!(paused.iter_mut().all(|upload| upload.now_or_never().is_none()));
        let read = start(Body::from_stream(chunks(100_000))).now_or_never();
        read.is_some_and(|body| body.unwrap().unwrap().bytes.len() == 100_000)
    }

    #[tokio::test]
    async fn paused_uploads_hold_only_the_bytes_that_they_have_sent() {
        assert!(is_read_beside(32, 20_000));
        assert!(is_read_beside(1000, 20_000));
        assert!(is_read_beside(32, 990_000));
        assert!(!is_read_beside(50, 990_000), "memory must stay bounded");
    }

    #[tokio::test]
    async fn a_stalled_body_times_out_and_gives_its_room_back() {
        let bodies = BodyBudget { longest_pause: Duration::ZERO, ..BodyBudget::new() };
        let room = bodies.shared.available_permits();
        let fault = bodies.read(paused_after(500_000)).await.err().unwrap();
        assert!(matches!(&fault, Fault::Http(StatusCode::REQUEST_TIMEOUT, _)));
        assert!(fault.to_string().contains("nothing came"), "{fault}");
        assert_eq!(bodies.shared.available_permits(), room);
    }

    #[tokio::test]
    async fn more_uploads_than_there_is_room_for_all_finish() {
        let bodies = BodyBudget::new();
        let upload = async |_| {
            let in_turns = chunks(MAX_MESSAGE_BYTES).then(|chunk| yield_now().map(|()| chunk));
            bodies.read(Body::from_stream(in_turns)).await.unwrap().unwrap().bytes.len()
        };
        assert_eq!(join_all((0..100).map(upload)).await, [MAX_MESSAGE_BYTES; 100]);
    }
}
