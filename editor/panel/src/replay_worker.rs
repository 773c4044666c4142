//! A replay on a thread of its own, which is asked for moments.

use crate::open_scene::OpenScene;
use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
};
use traceur::internal::PlayRecording;
use traceur_authoring::{
    project::borrow_scripts,
    rewind::{Replay, ReplayFrame},
};

/// Dropping it ends the thread.
pub struct ReplayWorker {
    requests: Sender<usize>,
    answers: Receiver<Result<ReplayFrame, String>>,
    /// The tick that was last asked for, and whether the answer is still to come.
    asked: Option<(usize, bool)>,
    pub last: Option<Result<ReplayFrame, String>>,
}

impl ReplayWorker {
    pub fn start(open: &OpenScene, recording: Arc<PlayRecording>) -> Self {
        let ((requests, requested), (answer, answers), scripts) =
            (mpsc::channel(), mpsc::channel(), open.scripts.clone());
        thread::spawn(move || {
            borrow_scripts(scripts);
            let root = std::env::current_dir().unwrap_or_default();
            let mut replay = Replay::open(&root, recording, None).map_err(|error| error.to_string());
            for tick in requested {
                let replay_frame = replay.as_mut().map_err(|cause| cause.clone()).and_then(|replay| {
                    replay.seek(tick).map_err(|error| error.to_string())?;
                    Ok(replay.replay_frame())
                });
                answer.send(replay_frame).ok();
            }
        });
        Self { requests, answers, asked: None, last: None }
    }

    pub fn is_busy(&self) -> bool {
        self.asked.is_some_and(|(_, is_waiting)| is_waiting)
    }

    /// Asks for a tick as soon as the last is answered, and says whether there is a new answer.
    pub fn follow(&mut self, tick: usize) -> bool {
        let answer = match self.answers.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Disconnected) if self.is_busy() => Some(Err("a script panicked".to_owned())),
            Err(_) => None,
        };
        self.asked = self.asked.map(|(own, is_waiting)| (own, is_waiting && answer.is_none()));
        if self.asked.is_none_or(|(own, is_waiting)| own != tick && !is_waiting) {
            self.asked = Some((tick, true));
            self.requests.send(tick).ok();
        }
        answer.map(|answer| self.last = Some(answer)).is_some()
    }
}
