//! `/move`, the dialog that does the same by tapping, `/peek` and `/show`.

use poise::serenity_prelude::User;

use crate::discord::choices::{DepthChoice, FaceChoice};
use crate::discord::{Click, Context, Request, people, suggest};
use crate::present::control::{MoveControl, MoveState};
use crate::present::table::mover::{self};
use crate::present::{Post, Reply, record, refusal};
use crate::service::Failure;
use crate::table::{
    Action, Count, Depth, Grab, Move, PlaceKey, PlaceRef, Player, Refusal, StackChange, TableViews, Which,
};

/// Move cards from one place to another
#[poise::command(slash_command, rename = "move")]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
pub(super) async fn move_cards(
    ctx: Context<'_>,
    #[description = "A deck, its discards, a stack, or hand"]
    #[autocomplete = "suggest::source"]
    from: String,
    #[description = "Where to; a new name starts a stack"]
    #[autocomplete = "suggest::destination"]
    to: String,
    #[description = "How many from the top: a number, all, or dice such as 1d6 (default: 1)"] count: Option<
        String,
    >,
    #[description = "This card, instead of the top one"]
    #[autocomplete = "suggest::card_in_place"]
    card: Option<String>,
    #[description = "Which way up (default: as they lie)"] face: Option<FaceChoice>,
    #[description = "Where in the pile (default: top)"]
    #[rename = "where"]
    end: Option<DepthChoice>,
    #[description = "Instead, put them beneath this many cards"]
    #[min = 0]
    #[max = 60000]
    depth: Option<u16>,
    #[description = "Pick them at random, instead of from the top"] random: Option<bool>,
) -> Result<(), Failure> {
    let count = Count::parse(count.as_deref())?;
    let cards = match card {
        Some(card) => Which::Named(card, count),
        None if random == Some(true) => Which::Random(count),
        None => Which::Top(count),
    };
    let order = Move {
        from: vec![Grab::new(PlaceRef::Typed(from), cards)],
        to: PlaceRef::Typed(to),
        face: face.map(Into::into),
        depth: depth.map(|above| Depth::Under(above.into())).or(end.map(Into::into)).unwrap_or(Depth::Top),
    };
    ctx.data().answer(ctx.data().act_and_tell(Action::Move(order)).await?)
}

/// Look at the top cards privately; the table is told that you looked
#[poise::command(slash_command)]
pub(super) async fn peek(
    ctx: Context<'_>,
    #[description = "A deck, its discards, or a stack"]
    #[autocomplete = "suggest::source"]
    from: String,
    #[description = "How many: a number, all, or dice such as 1d6 (default: 1)"] count: Option<String>,
) -> Result<(), Failure> {
    let peek = Action::Peek { from: PlaceRef::Typed(from), count: Count::parse(count.as_deref())? };
    ctx.data().answer(ctx.data().act_and_tell(peek).await?)
}

/// Show cards to one player alone; the table is told that you did
#[poise::command(slash_command)]
pub(super) async fn show(
    ctx: Context<'_>,
    #[description = "Who sees them"] player: User,
    #[description = "One card of your hand"]
    #[autocomplete = "suggest::card_in_hand"]
    card: Option<String>,
    #[description = "Or the top cards of this pile, which you do not see (default: your whole hand)"]
    #[autocomplete = "suggest::source"]
    from: Option<String>,
    #[description = "How many from that pile (default: 1)"] count: Option<String>,
) -> Result<(), Failure> {
    let cards = match card {
        Some(card) => Which::Named(card, Count::ONE),
        None if from.is_none() && count.is_none() => Which::Top(Count::All),
        None => Which::Top(Count::parse(count.as_deref())?),
    };
    let cards = Grab::new(from.map_or(PlaceRef::Hand, PlaceRef::Typed), cards);
    let to = Player::from(&people::picked(ctx, &player)?);
    ctx.data().answer(ctx.data().act_and_tell(Action::Show { cards, to }).await?)
}

pub(super) fn dialog(request: &Request, views: &TableViews, selection: MoveState, notice: &str) -> Post {
    Post::Ephemeral(mover::dialog(&views.table(), request.call.actor.id, selection, notice))
}

pub async fn click(
    request: &Request,
    mut selection: MoveState,
    control: MoveControl,
    click: &Click,
) -> Result<Reply, Failure> {
    let on_stack = |change| {
        let stack = PlaceRef::Key(*selection.from.first().ok_or(Refusal::Gone)?);
        Ok::<_, Refusal>(Action::Stack { stack, change })
    };
    let action = match control {
        MoveControl::Show | MoveControl::From | MoveControl::Count => {
            let views = request.look().await?;
            if control == MoveControl::Count {
                selection.count = click.value()?;
            } else if control == MoveControl::From {
                let keys = click.values.iter().filter_map(|value| value.parse().ok()).map(PlaceKey).collect();
                selection.pick(&views.table(), request.call.actor.id, keys);
            }
            return Ok(Reply::replace(dialog(request, &views, selection, "")));
        }
        MoveControl::To => Action::Move(order(&selection, click, &request.look().await?)?),
        MoveControl::Flip => on_stack(StackChange::Flip)?,
        MoveControl::Shuffle => on_stack(StackChange::Shuffle)?,
        MoveControl::Sort => on_stack(StackChange::Sort)?,
        MoveControl::Fan => on_stack(StackChange::Fan(None))?,
    };
    match request.act(action).await {
        Ok(done) => {
            let dialog = dialog(request, &done.acted.views, selection, &record::brief(&done.acted.record));
            Ok(Reply::replace(dialog).then(done.line()))
        }
        Err(Failure::Overtaken(by)) => Ok(Reply::replace(dialog(
            request,
            &request.look().await?,
            selection,
            &refusal::overtaken_words(&by),
        ))),
        Err(failure) => Err(failure),
    }
}

fn order(selection: &MoveState, click: &Click, views: &TableViews) -> Result<Move, Failure> {
    let to = match click.value::<String>()?.as_str() {
        mover::TO_HAND => PlaceRef::Hand,
        mover::TO_NEW_STACK => PlaceRef::NewStack,
        _ => PlaceRef::Key(PlaceKey(click.value()?)),
    };
    // The dialog has room for one mark only: the latest change to any of the piles.
    let piles = views.table().piles;
    let changed = |key: &PlaceKey| piles.iter().find(|pile| pile.key == *key).map(|pile| pile.changed);
    let is_current = selection.from.iter().filter_map(changed).max() == Some(selection.seen);
    let grab = |key: &PlaceKey| Grab {
        from: PlaceRef::Key(*key),
        cards: Which::Top(selection.count()),
        seen: changed(key).map(|step| if is_current { step } else { selection.seen }),
    };
    Ok(Move { from: selection.from.iter().map(grab).collect(), to, face: selection.face, depth: Depth::Top })
}
