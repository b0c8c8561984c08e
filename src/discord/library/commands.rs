//! The subcommands of `/library`.

use poise::serenity_prelude as serenity;

use super::naming::{self, any_deck, cards, own_deck, source_deck};
use super::{collection, download, editor, forms, open, viewer};
use crate::collection::{CardPage, Edit, ExportFormat, Revision, Upload};
use crate::discord::Context;
use crate::import::Options;
use crate::present::Reply;
use crate::present::control::{DeckForm, FormKind};
use crate::present::library::{deck, overview, upload as report};
use crate::service::Failure;
use crate::service::libraries::GivenSettings;

/// This server's own decks, or in a DM your own
#[poise::command(
    slash_command,
    subcommands("upload", "paste", "list", "edit", "add", "rename", "export", "delete", "settings")
)]
pub async fn library(_: Context<'_>) -> Result<(), Failure> {
    Err(Failure::declined("Choose what to do, such as /library upload."))
}

/// Add decks from a spreadsheet, a list, another tool's export or a zip, or a game of your own
#[poise::command(slash_command)]
async fn upload(
    ctx: Context<'_>,
    #[description = "xlsx, ods, CSV, text, Markdown, JSON, YAML, TOML, zip, or a game in Lua; up to 10 MiB"]
    file: serenity::Attachment,
    #[description = "What to call the deck; otherwise the file says"]
    #[max_length = 80]
    name: Option<String>,
    #[description = "Make look-up decks: draw from this deck, and show the entry for its rank"]
    #[autocomplete = source_deck]
    #[max_length = 100]
    draws_from: Option<String>,
) -> Result<(), Failure> {
    let request = ctx.data();
    let editor = editor(request).await?;
    download::check_size(&file)?;
    let fetch = async {
        let bytes = download::fetch(&request.app.sender, &file).await?;
        // Discord writes the spaces of a file's name as underscores, and a deck may be named after it.
        let file_name = file.filename.replace('_', " ");
        Ok(Upload::of_file(file_name, bytes, Options { name, draws_from, ..Options::default() }))
    };
    let outcome = editor.upload(fetch, Revision::Nothing).await?;
    request.answer(Reply::ephemeral(report::report(request.call.interaction, &outcome)))
}

/// Make a deck from a list that you type or paste
#[poise::command(slash_command)]
async fn paste(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    request.answer(forms::show(request, &editor(request).await?, FormKind::Paste).await?)
}

/// The decks that were added here
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    let collection = collection(request).await?;
    request.answer(Reply::ephemeral(overview::list(&collection, viewer(request, &collection), 0)))
}

/// Change a deck's cards and settings
#[poise::command(slash_command)]
async fn edit(
    ctx: Context<'_>,
    #[description = "The deck to change"]
    #[autocomplete = own_deck]
    deck: String,
    #[description = "Go straight to this card"]
    #[autocomplete = cards]
    card: Option<String>,
) -> Result<(), Failure> {
    let request = ctx.data();
    let collection = editor(request).await?.collection;
    let opened = open(request, &collection, naming::find_own(&collection, &deck)?.id).await?;
    let page = match card {
        None => opened.page(0),
        Some(typed) => match naming::find_cards(&opened.draft, &typed)?.as_slice() {
            [(index, card)] => opened.card(*index, card),
            several => opened.choose_among(several),
        },
    };
    request.answer(Reply::ephemeral(page))
}

/// Add one card to a deck
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "The deck to add it to"]
    #[autocomplete = own_deck]
    deck: String,
) -> Result<(), Failure> {
    let request = ctx.data();
    let editor = editor(request).await?;
    let id = naming::find_own(&editor.collection, &deck)?.id;
    let page = CardPage::first_for(&open(request, &editor.collection, id).await?.draft);
    request.answer(forms::show(request, &editor, FormKind::Deck(id, DeckForm::NewCard(page))).await?)
}

/// Give a deck another name; its cards stay where they are
#[poise::command(slash_command)]
async fn rename(
    ctx: Context<'_>,
    #[description = "The deck to rename"]
    #[autocomplete = own_deck]
    deck: String,
    #[description = "Its new name"]
    #[max_length = 80]
    name: String,
) -> Result<(), Failure> {
    let request = ctx.data();
    let editor = editor(request).await?;
    let id = naming::find_own(&editor.collection, &deck)?.id;
    request.answer(forms::apply(request, &editor, id, Edit::Rename(name)).await?)
}

#[derive(poise::ChoiceParameter)]
enum Format {
    #[name = "toml"]
    Toml,
    #[name = "csv"]
    Csv,
}

/// Download a deck as a file
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "The deck to download"]
    #[autocomplete = any_deck]
    deck: String,
    #[description = "toml, zipped with its pictures if it has any, or csv for a spreadsheet"] format: Option<
        Format,
    >,
) -> Result<(), Failure> {
    let request = ctx.data();
    let id = naming::find_any(&*collection(request).await?, &deck)?;
    let format = match format {
        None | Some(Format::Toml) => ExportFormat::Toml,
        Some(Format::Csv) => ExportFormat::Csv,
    };
    request.answer(super::export(request, id, format).await?)
}

/// Delete a deck; it asks first
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "The deck to delete"]
    #[autocomplete = own_deck]
    deck: String,
) -> Result<(), Failure> {
    let request = ctx.data();
    let editor = editor(request).await?;
    let doomed = naming::find_own(&editor.collection, &deck)?;
    let effects = editor.preview(doomed.id, Edit::Delete(doomed.stamp)).await?;
    request.answer(Reply::ephemeral(deck::ask_delete(doomed, &effects)))
}

#[derive(PartialEq, poise::ChoiceParameter)]
enum BuiltIn {
    #[name = "show"]
    Show,
    #[name = "hide"]
    Hide,
}

#[derive(PartialEq, poise::ChoiceParameter)]
enum OwnDecks {
    #[name = "allow"]
    Allow,
    #[name = "forbid"]
    Forbid,
}

/// Hide the built-in decks, let a role change the library, or keep members' own decks out
#[poise::command(slash_command)]
async fn settings(
    ctx: Context<'_>,
    #[description = "Whether the decks that come with the bot are offered here"] built_in: Option<BuiltIn>,
    #[description = "A role that may change the library, besides managers"] role: Option<serenity::RoleId>,
    #[description = "Whether members may bring decks of their own to tables here"] own_decks: Option<
        OwnDecks,
    >,
) -> Result<(), Failure> {
    let request = ctx.data();
    let editor = editor(request).await?;
    let given = GivenSettings {
        hides_built_in: built_in.map(|choice| choice == BuiltIn::Hide),
        role: role.map(|role| Some(role.get())),
        bars_own_decks: own_decks.map(|choice| choice == OwnDecks::Forbid),
    };
    let collection =
        if given == GivenSettings::default() { editor.collection } else { editor.configure(given).await? };
    request.answer(Reply::ephemeral(overview::settings(&collection, viewer(request, &collection))))
}
