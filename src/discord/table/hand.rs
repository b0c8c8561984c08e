//! `/hand`, and the controls under it.

use crate::deck::DeckId;
use crate::discord::{Click, Context, Request, game};
use crate::ids::UserId;
use crate::present::table::hand::{self, HandControl, HandState, Screen};
use crate::present::{HandPlace, OpenHand, Post, Reply, record, refusal};
use crate::secrecy::Private;
use crate::service::Failure;
use crate::table::{Action, Draw, DrawTo, HandAct, HandView, Picked, PlaceRef, Sight};

/// See your cards, privately
#[poise::command(slash_command)]
pub(super) async fn hand(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    match game::hand(request).await? {
        Some(game_cards) => request.answer(game_cards),
        None => request.answer(open(request).await?),
    }
}

pub(super) async fn open(request: &Request) -> Result<Reply, Failure> {
    Ok(Reply::new(shown(request, &request.look().await?, HandState::default(), Screen::Cards, String::new())))
}

/// Draws to the hand from the board, and shows the hand.
pub(super) async fn draw(request: &Request, deck: DeckId) -> Result<Reply, Failure> {
    let (hand, line) = act(request, draw_one(deck), HandState::default()).await?;
    Ok(Reply::new(hand).then(line))
}

pub async fn click(
    request: &Request,
    state: HandState,
    control: HandControl,
    click: &Click,
) -> Result<Reply, Failure> {
    let control = if control == HandControl::Menu { click.value()? } else { control };
    let from_hand = |act| Action::FromHand {
        cards: Picked::At { positions: state.picks.clone(), seen: state.seen },
        act,
    };
    let action = match control {
        HandControl::Show(screen) => return redraw(request, state, screen, String::new()).await,
        HandControl::Select | HandControl::Menu => return select(request, state, click).await,
        HandControl::Play(face) => from_hand(HandAct::Play { to: PlaceRef::Playing, face }),
        HandControl::PlayTo(key, face) => from_hand(HandAct::Play { to: PlaceRef::Key(key), face }),
        HandControl::PlayToNew(face) => from_hand(HandAct::Play { to: PlaceRef::NewStack, face }),
        HandControl::Discard(face) => from_hand(HandAct::Discard(face)),
        HandControl::Give(key) => from_hand(HandAct::Give(PlaceRef::Key(key))),
        HandControl::Return(depth) => from_hand(HandAct::Return(depth)),
        HandControl::Reveal => from_hand(HandAct::Show),
        HandControl::Pass(direction) => from_hand(HandAct::Pass(direction)),
        HandControl::Draw(deck) => draw_one(deck),
        HandControl::TakeDiscard(discards) => Action::TakeDiscard(discards),
        HandControl::TakeTrick(stack) => Action::TakeTrick(stack),
        HandControl::Fold => Action::Fold(state.seen),
    };
    match act(request, action, HandState { picks: Vec::new(), ..state.clone() }).await {
        Ok((hand, line)) => Ok(Reply::replace(hand).then(line)),
        // The message was out of date, so it is brought up to date along with saying so.
        Err(Failure::Overtaken(by)) => {
            redraw(
                request,
                HandState { picks: Vec::new(), ..state },
                Screen::Cards,
                refusal::overtaken_words(&by),
            )
            .await
        }
        Err(failure) => Err(failure),
    }
}

/// The hand after an action, and the table's line if it needs one.
async fn act(request: &Request, action: Action, state: HandState) -> Result<(Post, Option<Post>), Failure> {
    let done = request.act(action).await?;
    let (line, user, sight) = (done.line(), request.call.actor.id, done.acted.sight);
    let record = done.acted.private.unwrap_or_else(|| Private::new(user, done.acted.record));
    let hand = sight.hand(user).and(record).map(|(cards, record)| {
        open_hand(
            &cards,
            &sight,
            user,
            state,
            Screen::Cards,
            record.as_ref().map(record::brief).unwrap_or_default(),
        )
    });
    Ok((Post::Hand(hand), line))
}

async fn select(request: &Request, mut state: HandState, click: &Click) -> Result<Reply, Failure> {
    let (sight, user) = (request.look().await?, request.call.actor.id);
    let positions: Vec<u8> = click.values.iter().filter_map(|value| value.parse().ok()).collect();
    Ok(Reply::replace(Post::Hand(sight.hand(user).map(|cards| {
        state.select(&cards, &positions);
        open_hand(&cards, &sight, user, state, Screen::Cards, String::new())
    }))))
}

async fn redraw(
    request: &Request,
    state: HandState,
    screen: Screen,
    notice: String,
) -> Result<Reply, Failure> {
    Ok(Reply::replace(shown(request, &request.look().await?, state, screen, notice)))
}

fn shown(request: &Request, sight: &Sight, state: HandState, screen: Screen, notice: String) -> Post {
    let user = request.call.actor.id;
    Post::Hand(sight.hand(user).map(|cards| open_hand(&cards, sight, user, state, screen, notice)))
}

fn open_hand(
    cards: &HandView,
    sight: &Sight,
    user: UserId,
    state: HandState,
    screen: Screen,
    notice: String,
) -> OpenHand {
    let message = hand::hand(cards, &sight.table(), user, state.clone(), screen, "");
    OpenHand { message, place: HandPlace::Table(state, screen), notice }
}

fn draw_one(deck: DeckId) -> Action {
    Action::Draw(Draw::one(deck, DrawTo::Place(PlaceRef::Hand)))
}
