//! Sends a reply by the routes that keep it as public or as private as it is meant to be.

use serde::Serialize;
use serde_json::json;

use super::follow::{Following, Follows, Route, Subject};
use super::sender::{Body, Payload, SendError, Target};
use super::{Request, attachments, wire};
use crate::present::{Answer, Message, Post, Reply};
use crate::service::Kind;

const EPHEMERAL: u64 = 1 << 6;

/// An interaction's first answer.
enum Callback {
    Message(Payload),
    Thinking,
    Acknowledge,
    Update(Payload),
    Form(wire::Form),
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
    Form(wire::Form),
    Acknowledge,
}

struct Outgoing {
    payload: Payload,
    ephemeral: bool,
    follows: Option<Box<Follows>>,
}

pub struct Delivery<'a> {
    request: &'a Request,
    deferred: bool,
}

impl<'a> Delivery<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, deferred: false }
    }

    pub async fn prepare(request: &Request, reply: Reply) -> Prepared {
        let fits_in_place =
            |post: &Post| request.clicked.is_some_and(|it| it.ephemeral == post.is_ephemeral());
        let first = match reply.answer {
            Answer::Replace(post) if fits_in_place(&post) => {
                First::Replace(Outgoing::of(request, post).await)
            }
            Answer::Replace(post) | Answer::New(post) => First::New(Outgoing::of(request, post).await),
            Answer::Form(form) => First::Form(wire::Form::new(&form)),
            Answer::Acknowledge if request.clicked.is_some() => First::Acknowledge,
            Answer::Acknowledge => First::New(Outgoing::aside("Done.")),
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
        let deferral =
            if self.request.clicked.is_some() { Callback::Acknowledge } else { Callback::Thinking };
        if let Err(error) = self.callback(deferral.into(), false).await {
            tracing::warn!("could not ask Discord for more time: {error}");
        }
    }

    pub async fn send(mut self, prepared: Prepared) {
        let boards = &self.request.app.following;
        // Only a silent first answer lets this click's token edit the board that it was made on.
        let lends_token =
            boards.needs_token(self.request).await.filter(|_| !matches!(prepared.first, First::Form(_)));
        if let Some(kind) = lends_token {
            if !self.deferred {
                self.defer().await;
            }
            boards.lend_token(self.request, kind);
        }
        // What a plain answer never needs is boxed, since this future is copied about for every interaction.
        let sent = async {
            if self.deferred {
                Box::pin(self.finish(prepared.first)).await?
            } else {
                self.answer(prepared.first).await?
            }
            for outgoing in prepared.follow_ups {
                Box::pin(self.follow_up(outgoing)).await?;
            }
            Ok::<_, SendError>(())
        };
        if let Err(error) = sent.await {
            error.log("a reply");
            if error.is_passing() {
                Following::unanswered(self.request);
            }
        }
    }

    async fn answer(&self, first: First) -> Result<(), SendError> {
        match first {
            First::New(mut outgoing) => {
                let follows = outgoing.follows.take();
                let message =
                    self.callback(Callback::Message(outgoing.into_new()).into(), follows.is_some()).await?;
                self.sent(Route::Answer, message, follows).await;
            }
            First::Replace(outgoing) => {
                self.callback(Callback::Update(outgoing.payload).into(), false).await?;
                self.sent(Route::InPlace, self.request.clicked.map(|it| it.message), outgoing.follows).await;
            }
            First::Form(form) => _ = self.callback(Callback::Form(form).into(), false).await?,
            First::Acknowledge => _ = self.callback(Callback::Acknowledge.into(), false).await?,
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
                self.sent(Route::InPlace, self.request.clicked.map(|it| it.message), outgoing.follows).await;
                return Ok(());
            }
            First::Form(_) => Outgoing::aside("That took too long to open. Please try again."),
            First::New(outgoing) => outgoing,
        };
        if self.request.clicked.is_some() {
            self.follow_up(outgoing).await
        } else if outgoing.ephemeral {
            sender.edit(original, outgoing.payload).await?;
            self.sent(Route::Answer, None, outgoing.follows).await;
            Ok(())
        } else {
            // A follow-up would fill the private placeholder, so that is filled first and removed after.
            sender.edit(original, Outgoing::aside("Done.").payload).await?;
            self.follow_up(outgoing).await?;
            sender.delete(original).await
        }
    }

    async fn follow_up(&self, mut outgoing: Outgoing) -> Result<(), SendError> {
        let follows = outgoing.follows.take();
        let message = self.request.app.sender.follow_up(&self.request.token, outgoing.into_new()).await?;
        self.sent(Route::FollowUp, message, follows).await;
        Ok(())
    }

    async fn sent(&self, route: Route, message: Option<u64>, follows: Option<Box<Follows>>) {
        if follows.is_some() || route == Route::InPlace {
            Box::pin(self.request.app.following.sent(self.request, route, message, follows.map(|it| *it)))
                .await;
        }
    }

    async fn callback(&self, body: Body, want_id: bool) -> Result<Option<u64>, SendError> {
        let request = self.request;
        request.app.sender.callback(request.call.interaction, &request.token, body, want_id).await
    }
}

impl Outgoing {
    async fn of(request: &Request, post: Post) -> Self {
        let ephemeral = post.is_ephemeral();
        let (user, not_theirs) = (request.call.actor.id, || Self::aside("That is for somebody else's eyes."));
        let (message, subject) = match post {
            Post::Public(message) | Post::Aside(message) => (message, None),
            Post::TableBoard(message) => (message.clone(), Some((Subject::Board(Kind::Table), message))),
            Post::GameBoard(message) => (message.clone(), Some((Subject::Board(Kind::Game), message))),
            Post::Private(private) => match private.reveal_to(user) {
                Some(message) => (message, None),
                None => return not_theirs(),
            },
            Post::Hand(hand) => match hand.reveal_to(user) {
                Some(hand) => (hand.noted(), Some((Subject::Hand(hand.place), hand.message))),
                None => return not_theirs(),
            },
        };
        let payload =
            attachments::payload(&request.app, request.call.key, message, request.upload_limit).await;
        let follows = subject.map(|(subject, content)| Box::new(Follows::new(subject, content, &payload)));
        Self { payload, ephemeral, follows }
    }

    fn aside(words: &str) -> Self {
        let message = wire::Message::new(&Message::text(words), &[]);
        Self { payload: Payload { message, files: Vec::new() }, ephemeral: true, follows: None }
    }

    fn into_new(mut self) -> Payload {
        self.payload.message.flags = self.ephemeral.then_some(EPHEMERAL);
        self.payload
    }
}
