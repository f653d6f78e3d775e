//! The line of calls that wait for the server.
//!
//! One call is on its way at a time. So answers come in the order in which the server acted, and a
//! late one can never undo what a later one said.

use std::collections::VecDeque;

use grudgeball_client::browser::http::retry_wait_ms;
use grudgeball_core::grudgeball::wire::Descent;
use grudgeball_core::grudgeball::{BoardId, Inputs};
use grudgeball_core::wire::RunId;

use super::{Call, Level, Purpose};

/// Why some calls are made, and so what follows once they are all answered.
pub(super) enum Goal {
    /// The first look at the server.
    Open,
    /// Sends the result of a run that an earlier page could not.
    Resend(RunId),
    Refresh,
    /// Learns what the server did with a call that the player gave up on.
    Recheck,
    LookForNews,
    /// Nothing follows, and nothing is lost if it fails.
    Quiet,
    FillSheet,
    Release,
    /// Starts a run once its board has come.
    Launch(Inputs, Purpose, Level),
    Record(RunId),
    /// Loads the floor below a marble that has just got home.
    FallOn,
    TakeUp(Descent),
    BeginPlanting,
    ShowTomorrow,
    /// Plants or backs.
    UseStake,
    /// Learns whether a lent trap that was refused had been placed already.
    CheckLoan {
        left_before: u8,
        excuse: String,
    },
    ShowYesterday,
    /// Opens a past board for practice. If there is none, it looks on by so many days at a time.
    Practise(BoardId, i32),
    MakeLink,
    FollowLink(String),
    SwitchPlayer,
    Rename,
    CommentName,
    RemoveName,
    Erase,
    /// The player is told this.
    Confirm(&'static str),
}

impl Goal {
    /// Whether the player can start nothing else meanwhile.
    pub(super) fn is_awaited(&self) -> bool {
        !self.is_optional() && !matches!(self, Self::FillSheet)
    }

    /// Whether a failure ends it. The player did not ask for it, and it must not hold up what they do.
    fn is_optional(&self) -> bool {
        matches!(self, Self::Refresh | Self::LookForNews | Self::Quiet)
    }

    /// Whether the player may give up on it. They may not if that would lose a run, or the truth.
    pub(super) fn can_be_given_up(&self) -> bool {
        let is_needed =
            matches!(self, Self::Open | Self::Recheck | Self::Resend(_) | Self::Record(_));
        self.is_awaited() && !is_needed
    }
}

struct Errand {
    goal: Goal,
    /// Never empty.
    calls: VecDeque<Call>,
}

/// The server is not answering.
struct Trouble {
    message: String,
    waited_ms: u32,
    retry_at_ms: f64,
}

#[derive(Default)]
pub(super) struct Errands {
    line: VecDeque<Errand>,
    /// Whether the first call of the first errand is on its way.
    is_sent: bool,
    trouble: Option<Trouble>,
}

impl Errands {
    pub(super) fn push(&mut self, goal: Goal, calls: Vec<Call>) {
        self.line.push_back(Errand { goal, calls: calls.into() });
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.line.iter().map(|errand| &errand.goal)
    }

    pub(super) fn trouble(&self) -> Option<&str> {
        self.trouble.as_ref().map(|trouble| trouble.message.as_str())
    }

    pub(super) fn current_call(&self) -> Option<&Call> {
        self.line.front()?.calls.front()
    }

    /// The call to send now, if there is one.
    pub(super) fn next_call(&mut self, now_ms: f64) -> Option<Call> {
        if self.is_sent || self.trouble.as_ref().is_some_and(|it| now_ms < it.retry_at_ms) {
            return None;
        }
        let call = self.current_call()?.clone();
        self.is_sent = true;
        Some(call)
    }

    /// The call was answered. Gives its goal if it was the last for that.
    pub(super) fn advance(&mut self) -> Option<Goal> {
        let calls = &mut self.line.front_mut()?.calls;
        calls.pop_front();
        let is_finished = calls.is_empty();
        self.is_sent = false;
        self.trouble = None;
        if is_finished { self.abandon() } else { None }
    }

    /// The call was answered, and must be made again.
    pub(super) fn repeat(&mut self) {
        self.is_sent = false;
        self.trouble = None;
    }

    /// The call was refused, so the rest of its errand is not sent.
    pub(super) fn abandon(&mut self) -> Option<Goal> {
        self.is_sent = false;
        self.trouble = None;
        self.line.pop_front().map(|errand| errand.goal)
    }

    /// The call got no answer. It goes again, with no bound on the tries since an outage has none,
    /// unless it was optional: then this gives its goal.
    pub(super) fn fail(&mut self, message: &str, now_ms: f64) -> Option<Goal> {
        if self.line.front()?.goal.is_optional() {
            return self.abandon();
        }
        self.is_sent = false;
        let waited_ms = retry_wait_ms(self.trouble.as_ref().map_or(0, |it| it.waited_ms));
        let retry_at_ms = now_ms + f64::from(waited_ms);
        self.trouble = Some(Trouble { message: message.into(), waited_ms, retry_at_ms });
        None
    }

    pub(super) fn retry_now(&mut self) {
        if let Some(trouble) = &mut self.trouble {
            trouble.retry_at_ms = 0.0;
        }
    }

    /// Drops errands. A call that is on its way still takes its answer, but nothing follows from it.
    pub(super) fn cancel(&mut self, is_unwanted: fn(&Goal) -> bool) {
        if let Some(first) = self.line.front_mut().filter(|first| is_unwanted(&first.goal)) {
            self.trouble = None;
            if self.is_sent {
                first.goal = Goal::Quiet;
                first.calls.truncate(1);
            }
        }
        self.line.retain(|errand| !is_unwanted(&errand.goal));
    }
}
