//! Sends a reply by the routes that keep it as public or as private as it is meant to be.
//!
//! It also meets two habits of Discord's client: a menu that was picked from is redrawn, or the pick would stay in it, and text goes
//! ahead of pictures that a 1 Mbit/s line could not carry in time.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;

use super::follow::{Following, Follows, Route, Subject};
use super::sender::{Body, Made, Payload, SendError, Target};
use super::{App, Request, attachments, wire};
use crate::present::{Answer, Message, Post, Reply};
use crate::service::StateKind;

/// Discord waits 3 seconds for a first answer, files included; the rest is left for the way there and back.
pub const PATIENCE: Duration = Duration::from_millis(1800);
const EPHEMERAL: u64 = 1 << 6;
const BLOCKED: &str =
    "This server's AutoMod blocked my answer, but any move that you made stands, as /history shows.";
const REFUSED: &str =
    "Discord would not take my answer, but any move that you made stands, as /history shows.";
const FORCED_PRIVATE: &str = "Only you can see that, since you lack the Use External Apps permission here, so nobody else can \
    join by it. Ask a moderator to give you that permission or to add me to the server, or play in a group DM.";

/// An interaction's first answer.
enum Callback {
    Message(Payload),
    Thinking,
    Acknowledge,
    /// Acknowledges, and clears what the message's menus show as picked.
    Redraw,
    Update(Payload),
    Form(wire::Form),
    LaunchActivity,
}

impl From<Callback> for Body {
    fn from(callback: Callback) -> Self {
        #[derive(Serialize)]
        struct Numbered<T> {
            r#type: u8,
            data: T,
        }
        match callback {
            Callback::Message(it) => Self::new(&Numbered { r#type: 4, data: it.message }, it.files),
            Callback::Thinking => {
                Self::new(&json!({ "type": 5, "data": { "flags": EPHEMERAL } }), Vec::new())
            }
            Callback::Acknowledge => Self::new(&json!({ "type": 6 }), Vec::new()),
            Callback::Redraw => Self::new(&json!({ "type": 7, "data": {} }), Vec::new()),
            Callback::LaunchActivity => Self::new(&json!({ "type": 12 }), Vec::new()),
            Callback::Update(it) => Self::new(&Numbered { r#type: 7, data: it.message }, it.files),
            Callback::Form(form) => Self::new(&Numbered { r#type: 9, data: form }, Vec::new()),
        }
    }
}

/// A reply whose pictures are drawn and whose files are fetched.
pub struct Prepared {
    first: First,
    follow_ups: Vec<Outgoing>,
}

enum First {
    New(Outgoing),
    Replace(Outgoing),
    /// A form or the Activity, which only a first answer can open.
    Open(Callback),
    Acknowledge,
}

struct Outgoing {
    payload: Payload,
    ephemeral: bool,
    after: After,
}

/// What is left to do once Discord has accepted a message.
#[derive(Default)]
struct After {
    /// The whole message, if it went without its pictures.
    whole: Option<Box<Payload>>,
    follows: Option<Box<Follows>>,
}

pub struct Delivery<'a> {
    request: &'a Request,
    began: Instant,
    deferred: bool,
}

/// Answers in private an interaction that could not be made a request.
pub async fn tell(app: &App, interaction: u64, token: &str, words: &str) {
    let answer = Callback::Message(Outgoing::ephemeral(words).into_new());
    if let Err(error) = app.sender.callback(interaction, token, answer.into(), false).await {
        error.log("a reply");
    }
}

impl<'a> Delivery<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, began: Instant::now(), deferred: false }
    }

    pub async fn prepare(request: &Request, reply: Reply) -> Prepared {
        let fits_in_place =
            |post: &Post| request.clicked.is_some_and(|it| it.ephemeral == post.is_ephemeral());
        let first = match reply.answer {
            Answer::Replace(post) if fits_in_place(&post) => {
                First::Replace(Outgoing::of(request, post).await)
            }
            Answer::Replace(post) | Answer::New(post) => First::New(Outgoing::of(request, post).await),
            Answer::Form(form) => First::Open(Callback::Form(wire::Form::new(&form))),
            Answer::LaunchActivity => First::Open(Callback::LaunchActivity),
            Answer::Acknowledge if request.clicked.is_some() => First::Acknowledge,
            Answer::Acknowledge => First::New(Outgoing::ephemeral("Done.")),
        };
        let mut follow_ups = Vec::new();
        for post in reply.follow_ups {
            follow_ups.push(Outgoing::of(request, post).await);
        }
        Prepared { first, follow_ups }
    }

    /// Buys time without deciding who will see the answer: a placeholder cannot be made private later, so
    /// it always starts out so.
    pub async fn defer(&mut self) {
        self.deferred = true;
        if let Err(error) = self.callback(self.silence().into(), false).await {
            tracing::warn!("could not ask Discord for more time: {error}");
        }
    }

    pub async fn send(mut self, mut prepared: Prepared) {
        let must_defer = match &mut prepared.first {
            First::New(outgoing) => !self.make_quick(outgoing) || self.sticks(),
            First::Replace(outgoing) => !self.make_quick(outgoing),
            First::Open(_) | First::Acknowledge => false,
        };
        let boards = &self.request.app.following;
        // Only a silent first answer lets this click's token edit the board that it was made on.
        let lends_token =
            boards.needs_token(self.request).await.filter(|_| !matches!(prepared.first, First::Open(_)));
        if (must_defer || lends_token.is_some()) && !self.deferred {
            Box::pin(self.defer()).await;
        }
        if let Some(kind) = lends_token {
            boards.lend_token(self.request, kind);
        }
        // What a plain answer never needs is boxed, since this future is copied about for every interaction.
        let has_more = !prepared.follow_ups.is_empty();
        let first = match self.deferred {
            true => Box::pin(self.finish(prepared.first)).await,
            false => self.answer(prepared.first, has_more).await,
        };
        let mut is_open = first.is_ok() || Box::pin(self.make_up_for(first, true)).await;
        for mut outgoing in prepared.follow_ups {
            if is_open {
                self.make_quick(&mut outgoing);
                let sent = Box::pin(self.follow_up(outgoing)).await;
                is_open = sent.is_ok() || Box::pin(self.make_up_for(sent, false)).await;
            }
        }
    }

    /// Tells the asker in plain words if Discord would not take a message, since what they did stands all the same.
    /// Says whether further messages can be sent.
    async fn make_up_for(&self, sent: Result<(), SendError>, was_first: bool) -> bool {
        let Err(error) = sent else { return true };
        error.log("a reply");
        if error.is_passing() {
            Following::unanswered(self.request);
        }
        if !error.is_about_the_content() {
            return false;
        }
        let word = Outgoing::ephemeral(if error.is_automod() { BLOCKED } else { REFUSED });
        let told = match (was_first, self.deferred) {
            (true, false) if !self.sticks() => self.answer(First::New(word), false).await,
            (true, false) => match self.callback(Callback::Redraw.into(), false).await {
                Ok(_) => self.follow_up(word).await,
                Err(error) => Err(error),
            },
            (true, true) => self.finish(First::New(word)).await,
            (false, _) => self.follow_up(word).await,
        };
        told.inspect_err(|error| error.log("word of a refused reply")).is_ok()
    }

    /// Whether a menu would go on showing its pick, unless its message is redrawn.
    fn sticks(&self) -> bool {
        self.request.clicked.is_some_and(|clicked| clicked.holds_a_pick)
    }

    /// The first answer that says nothing yet.
    fn silence(&self) -> Callback {
        match self.request.clicked {
            Some(clicked) if clicked.holds_a_pick => Callback::Redraw,
            Some(_) => Callback::Acknowledge,
            None => Callback::Thinking,
        }
    }

    /// Leaves a message's pictures for an edit if a slow connection could not take them in time, so that its text never
    /// waits for them or is lost with them. False if it is still too large for a first answer.
    fn make_quick(&self, outgoing: &mut Outgoing) -> bool {
        let left = if self.deferred { PATIENCE } else { PATIENCE.saturating_sub(self.began.elapsed()) };
        let is_quick = |payload: &Payload| self.request.app.sender.upload_time(payload.file_bytes()) <= left;
        if !is_quick(&outgoing.payload)
            && let Some(text) = outgoing.payload.without_pictures()
        {
            outgoing.after.whole = Some(Box::new(std::mem::replace(&mut outgoing.payload, text)));
        }
        is_quick(&outgoing.payload)
    }

    async fn answer(&self, first: First, has_more: bool) -> Result<(), SendError> {
        match first {
            First::New(mut outgoing) => {
                let after = std::mem::take(&mut outgoing.after);
                let want_id = has_more || after.follows.is_some() || after.whole.is_some();
                let message = self.callback(Callback::Message(outgoing.into_new()).into(), want_id).await?;
                // If another process answered first, in silence, the token leads to the message that was clicked.
                let clicked = self.request.clicked;
                if clicked.is_none_or(|clicked| message.is_some_and(|it| it.id() != clicked.message)) {
                    self.made(Route::Answer, message, after).await;
                }
            }
            First::Replace(outgoing) => {
                self.callback(Callback::Update(outgoing.payload).into(), false).await?;
                self.sent(Route::InPlace, self.request.clicked.map(|it| it.message), outgoing.after).await;
            }
            First::Open(callback) => _ = self.callback(callback.into(), false).await?,
            First::Acknowledge => _ = self.callback(self.silence().into(), false).await?,
        }
        Ok(())
    }

    /// Gives the answer after a deferral.
    async fn finish(&self, first: First) -> Result<(), SendError> {
        let (sender, original) = (&self.request.app.sender, Target::Original { token: &self.request.token });
        let outgoing = match first {
            First::Acknowledge => return Ok(()),
            First::Replace(outgoing) => {
                sender.edit(original, outgoing.payload).await?;
                self.sent(Route::InPlace, self.request.clicked.map(|it| it.message), outgoing.after).await;
                return Ok(());
            }
            First::Open(_) => Outgoing::ephemeral("That took too long to open. Please try again."),
            First::New(outgoing) => outgoing,
        };
        if self.request.clicked.is_some() {
            self.follow_up(outgoing).await
        } else if outgoing.ephemeral {
            sender.edit(original, outgoing.payload).await?;
            self.sent(Route::Answer, None, outgoing.after).await;
            Ok(())
        } else {
            // A follow-up would fill the private placeholder, so that is filled first and removed after.
            sender.edit(original, Outgoing::ephemeral("Done.").payload).await?;
            self.follow_up(outgoing).await?;
            sender.delete(original).await
        }
    }

    async fn follow_up(&self, mut outgoing: Outgoing) -> Result<(), SendError> {
        let after = std::mem::take(&mut outgoing.after);
        let message = self.request.app.sender.follow_up(&self.request.token, outgoing.into_new()).await?;
        self.made(Route::FollowUp, message, after).await;
        Ok(())
    }

    /// A board that Discord has made private is nobody's board, and its asker is told why.
    async fn made(&self, route: Route, message: Option<Made>, mut after: After) {
        let is_hidden =
            after.follows.take_if(|it| it.is_a_board() && message.is_some_and(Made::is_ephemeral)).is_some();
        self.sent(route, message.map(Made::id), after).await;
        if is_hidden {
            let why = Outgoing::ephemeral(FORCED_PRIVATE).into_new();
            if let Err(error) = Box::pin(self.request.app.sender.follow_up(&self.request.token, why)).await {
                error.log("word of a private board");
            }
        }
    }

    async fn sent(&self, route: Route, message: Option<u64>, After { whole, mut follows }: After) {
        let token = &self.request.token;
        let target = match route {
            Route::Answer | Route::InPlace => Some(Target::Original { token }),
            Route::FollowUp => message.map(|message| Target::Sent { token, message }),
        };
        if let (Some(whole), Some(target)) = (whole, target)
            && let Err(error) = Box::pin(self.request.app.sender.edit(target, *whole)).await
        {
            error.log("a reply's picture");
            follows.iter_mut().for_each(|follows| follows.invalidate());
        }
        if follows.is_some() || route == Route::InPlace {
            Box::pin(self.request.app.following.sent(self.request, route, message, follows.map(|it| *it)))
                .await;
        }
    }

    async fn callback(&self, body: Body, want_id: bool) -> Result<Option<Made>, SendError> {
        let request = self.request;
        request.app.sender.callback(request.call.interaction, &request.token, body, want_id).await
    }
}

impl Outgoing {
    async fn of(request: &Request, post: Post) -> Self {
        let ephemeral = post.is_ephemeral();
        let (user, not_theirs) =
            (request.call.actor.id, || Self::ephemeral("That is for somebody else's eyes."));
        let (message, subject) = match post {
            Post::Public(message) | Post::Ephemeral(message) => (message, None),
            Post::TableBoard(message) => (message, Some(Subject::Board(StateKind::Table))),
            Post::GameBoard(message) => (message, Some(Subject::Board(StateKind::Game))),
            Post::Private(private) => match private.reveal_to(user) {
                Some(message) => (message.asking_nobody(), None),
                None => return not_theirs(),
            },
            Post::Hand(hand) => match hand.reveal_to(user) {
                Some(hand) => (hand.noted(), Some(Subject::Hand(Box::new(hand)))),
                None => return not_theirs(),
            },
        };
        let subject = subject.map(|subject| (subject, message.clone()));
        let payload =
            attachments::payload(&request.app, request.call.key, message, request.upload_limit).await;
        let follows = subject.map(|(subject, content)| Box::new(Follows::new(subject, content, &payload)));
        Self { payload, ephemeral, after: After { whole: None, follows } }
    }

    fn ephemeral(words: &str) -> Self {
        let message = wire::Message::new(&Message::text(words), &[]);
        Self { payload: Payload { message, files: Vec::new() }, ephemeral: true, after: After::default() }
    }

    fn into_new(mut self) -> Payload {
        self.payload.message.flags = self.ephemeral.then_some(EPHEMERAL);
        self.payload
    }
}
