//! One interaction, reduced to what handlers need.

use std::sync::{Arc, Mutex, PoisonError};

use poise::serenity_prelude as serenity;
use serenity::{
    ActionRowComponent, AuthorizingIntegrationOwner, ChannelType, ComponentInteractionDataKind, Interaction,
    InteractionContext, MessageFlags, Permissions,
};

use super::App;
use crate::ids::{Person, TableKey, Timestamp, UserId};
use crate::present::Reply;
use crate::service::{Call, Failure};

pub struct Request {
    pub app: Arc<App>,
    pub call: Call,
    pub token: String,
    /// The message whose control was used, if any.
    pub clicked: Option<Clicked>,
    /// Whether the bot can post and edit here without an interaction. It cannot where only a user installed it,
    /// nor where it lacks a permission, as in a private channel.
    pub reaches_channel: bool,
    /// How many bytes of files a message may carry that is sent or edited with this interaction's token.
    pub upload_limit: usize,
    /// The same for a message that the bot sends or edits by itself: none without Attach Files.
    pub channel_upload_limit: usize,
    /// Whether the asker may manage this server. Outside a server, everyone manages their own.
    pub manager: bool,
    pub roles: Vec<u64>,
    /// Empty where the channel has none.
    pub channel_name: String,
    outcome: Mutex<Option<Result<Reply, Failure>>>,
}

#[derive(Clone, Copy)]
pub struct Clicked {
    pub message: u64,
    pub ephemeral: bool,
    /// A menu on it may be showing a pick, which cannot be made again until the message is redrawn.
    pub holds_a_pick: bool,
}

/// What came with a control: a menu's picks, or a form's answers in order.
#[derive(Default)]
pub struct Click {
    pub values: Vec<String>,
}

impl Click {
    /// The one value that was picked or typed.
    pub fn value<T: std::str::FromStr>(&self) -> Result<T, Failure> {
        let value = self.values.first().and_then(|value| value.parse().ok());
        value.ok_or_else(|| {
            Failure::declined("That choice is out of date. Open the menu afresh and pick again.")
        })
    }
}

impl Request {
    pub fn new(app: Arc<App>, interaction: &Interaction) -> Option<Self> {
        // serenity's interaction types have the same fields but no trait in common.
        macro_rules! request {
            ($it:expr, $clicked:expr, $is_member:expr) => {{
                let member = $it.member.as_ref();
                let may = |wanted: Permissions| {
                    let held = member.and_then(|member| member.permissions).unwrap_or_default();
                    held.intersects(wanted | Permissions::ADMINISTRATOR)
                };
                // A DM has no permissions to lack.
                let held = $it.app_permissions.filter(|held| $it.guild_id.is_some() && !held.administrator());
                let bot_may = |wanted: Permissions| held.is_none_or(|held| held.contains(wanted));
                let upload_limit = $it.attachment_size_limit as usize;
                Self {
                    app,
                    call: Call {
                        key: TableKey { guild: $it.guild_id.map(u64::from), channel: $it.channel_id.get() },
                        interaction: $it.id.get(),
                        actor: person(&$it.user, member.and_then(|member| member.nick.as_deref())),
                        moderator: may(Permissions::MANAGE_MESSAGES),
                        at: Timestamp::now(),
                    },
                    token: $it.token.clone(),
                    clicked: $clicked,
                    reaches_channel: $is_member && bot_may(needed_to_post($it.channel.as_ref())),
                    upload_limit,
                    channel_upload_limit: if bot_may(Permissions::ATTACH_FILES) { upload_limit } else { 0 },
                    manager: $it.guild_id.is_none() || may(Permissions::MANAGE_GUILD),
                    roles: member.iter().flat_map(|member| &member.roles).map(|role| role.get()).collect(),
                    channel_name: $it
                        .channel
                        .as_ref()
                        .and_then(|channel| channel.name.clone())
                        .unwrap_or_default(),
                    outcome: Mutex::new(None),
                }
            }};
        }
        Some(match interaction {
            Interaction::Command(it) | Interaction::Autocomplete(it) => {
                request!(it, None, is_member(&it.authorizing_integration_owners.0, it.context))
            }
            Interaction::Component(it) => {
                let is_pick = !matches!(it.data.kind, ComponentInteractionDataKind::Button);
                let clicked = Some(Clicked::of(&it.message, is_pick));
                request!(it, clicked, is_member(&it.authorizing_integration_owners.0, it.context))
            }
            // A form does not say how the bot is installed, so the message that opened it has to.
            Interaction::Modal(it) => {
                let message = it.message.as_deref();
                let clicked = message.map(|message| Clicked::of(message, has_menu(message)));
                request!(it, clicked, it.guild_id.is_none() || message.is_none_or(was_sent_as_member))
            }
            _ => return None,
        })
    }

    /// Ends a slash command. Commands do not send: one path does, which also watches the clock.
    pub fn answer(&self, reply: Reply) -> Result<(), Failure> {
        self.settle(Ok(reply));
        Ok(())
    }

    pub fn settle(&self, outcome: Result<Reply, Failure>) {
        *self.outcome.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
    }

    pub fn take_outcome(&self) -> Option<Result<Reply, Failure>> {
        self.outcome.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Clicked {
    fn of(message: &serenity::Message, holds_a_pick: bool) -> Self {
        let ephemeral = message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        Self { message: message.id.get(), ephemeral, holds_a_pick }
    }
}

/// A user under the name that others see here.
pub fn person(user: &serenity::User, nickname: Option<&str>) -> Person {
    Person { id: UserId(user.id.get()), name: nickname.unwrap_or_else(|| user.display_name()).to_owned() }
}

fn has_menu(message: &serenity::Message) -> bool {
    let mut controls = message.components.iter().flat_map(|row| &row.components);
    controls.any(|control| matches!(control, ActionRowComponent::SelectMenu(_)))
}

fn needed_to_post(channel: Option<&serenity::PartialChannel>) -> Permissions {
    let send = match channel.map(|channel| channel.kind) {
        Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread) => {
            Permissions::SEND_MESSAGES_IN_THREADS
        }
        _ => Permissions::SEND_MESSAGES,
    };
    Permissions::VIEW_CHANNEL | Permissions::EMBED_LINKS | send
}

fn is_member(owners: &[AuthorizingIntegrationOwner], context: Option<InteractionContext>) -> bool {
    let installed_here = |owner: &_| matches!(owner, AuthorizingIntegrationOwner::GuildInstall(Some(_)));
    context == Some(InteractionContext::BotDm) || owners.iter().any(installed_here)
}

fn was_sent_as_member(message: &serenity::Message) -> bool {
    match message.interaction_metadata.as_deref() {
        Some(serenity::MessageInteractionMetadata::Command(it)) => {
            is_member(&it.authorizing_integration_owners.0, None)
        }
        Some(serenity::MessageInteractionMetadata::Component(it)) => {
            is_member(&it.authorizing_integration_owners.0, None)
        }
        _ => true,
    }
}
