//! `/move`, the dialog that does the same by tapping, and `/peek`.

use crate::discord::choices::{DepthChoice, FaceChoice};
use crate::discord::{Click, Context, Request, suggest};
use crate::present::table::mover::{self, MoveControl, Selection};
use crate::present::{Post, Reply, record, refusal};
use crate::service::Failure;
use crate::table::{Action, Count, Depth, Move, PlaceKey, PlaceRef, Refusal, Sight, StackChange};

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
) -> Result<(), Failure> {
    let order = Move {
        from: vec![PlaceRef::Typed(from)],
        to: PlaceRef::Typed(to),
        count: Count::parse(count.as_deref())?,
        card,
        face: face.map(Into::into),
        depth: depth.map(|above| Depth::Under(above.into())).or(end.map(Into::into)).unwrap_or(Depth::Top),
        seen: None,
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

pub(super) fn dialog(request: &Request, sight: &Sight, selection: Selection, notice: &str) -> Post {
    Post::Aside(mover::dialog(&sight.table(), request.call.actor.id, selection, notice))
}

pub async fn click(
    request: &Request,
    mut selection: Selection,
    control: MoveControl,
    click: &Click,
) -> Result<Reply, Failure> {
    let on_stack = |change| {
        let stack = PlaceRef::Key(*selection.from.first().ok_or(Refusal::Gone)?);
        Ok::<_, Refusal>(Action::Stack { stack, change })
    };
    let action = match control {
        MoveControl::Show | MoveControl::From | MoveControl::Count => {
            let sight = request.look().await?;
            if control == MoveControl::Count {
                selection.count = click.value()?;
            } else if control == MoveControl::From {
                let keys = click.values.iter().filter_map(|value| value.parse().ok()).map(PlaceKey).collect();
                selection.pick(&sight.table(), request.call.actor.id, keys);
            }
            return Ok(Reply::replace(dialog(request, &sight, selection, "")));
        }
        MoveControl::To => Action::Move(order(&selection, click)?),
        MoveControl::Flip => on_stack(StackChange::Flip)?,
        MoveControl::Shuffle => on_stack(StackChange::Shuffle)?,
        MoveControl::Sort => on_stack(StackChange::Sort)?,
        MoveControl::Fan => on_stack(StackChange::Fan(None))?,
    };
    match request.act(action).await {
        Ok(done) => {
            let dialog = dialog(request, &done.acted.sight, selection, &record::brief(&done.acted.record));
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

fn order(selection: &Selection, click: &Click) -> Result<Move, Failure> {
    let to = match click.value::<String>()?.as_str() {
        mover::TO_HAND => PlaceRef::Hand,
        mover::TO_NEW_STACK => PlaceRef::NewStack,
        _ => PlaceRef::Key(PlaceKey(click.value()?)),
    };
    let from = selection.from.iter().copied().map(PlaceRef::Key).collect();
    let (count, face, seen) = (selection.count(), selection.face, Some(selection.seen));
    Ok(Move { from, to, count, card: None, face, depth: Depth::Top, seen })
}
