//! The parts of an interaction that the bot reads. serenity would also read all of the clicked message, and the member
//! twice, so it is given only the commands, which poise needs in its types.

use std::collections::HashMap;

use poise::serenity_prelude::{
    ChannelId, ChannelType, CommandInteraction, ComponentType, GuildId, InteractionContext, InteractionId,
    MessageFlags, MessageId, Permissions, RoleId,
};
use serde::Deserialize;
use serde::de::Error;

use super::member::{Member, User};

const COMMAND: u8 = 2;
const COMPONENT: u8 = 3;
const AUTOCOMPLETE: u8 = 4;
const FORM: u8 = 5;

pub struct Interaction {
    pub origin: Origin,
    pub asked: Asked,
}

pub enum Asked {
    Command(Box<CommandInteraction>),
    Suggestions(Box<CommandInteraction>),
    /// A control's id, with a menu's picks or a form's answers in order.
    Control(String, Vec<String>),
}

/// Who asks and where, and what they and the bot may do there.
pub struct Origin {
    pub id: u64,
    pub token: String,
    pub guild: Option<u64>,
    pub channel: u64,
    pub channel_name: String,
    pub is_thread: bool,
    pub member: Member,
    pub permissions: Permissions,
    pub roles: Vec<u64>,
    pub app_permissions: Option<Permissions>,
    /// False where only a user has installed the bot.
    pub has_the_bot: bool,
    pub upload_limit: usize,
    pub clicked: Option<Clicked>,
}

/// The message whose control was used.
#[derive(Clone, Copy)]
pub struct Clicked {
    pub message: u64,
    pub ephemeral: bool,
    /// A menu on it may be showing a pick, which cannot be made again until the message is redrawn.
    pub holds_a_pick: bool,
}

#[derive(Deserialize)]
struct Sent {
    id: InteractionId,
    r#type: u8,
    token: String,
    guild_id: Option<GuildId>,
    channel_id: ChannelId,
    channel: Option<Channel>,
    member: Option<Asker>,
    user: Option<User>,
    app_permissions: Option<Permissions>,
    #[serde(default)]
    authorizing_integration_owners: HashMap<u8, String>,
    context: Option<InteractionContext>,
    attachment_size_limit: usize,
    message: Option<Message>,
    data: Control,
}

#[derive(Deserialize)]
struct Channel {
    r#type: ChannelType,
    name: Option<String>,
}

#[derive(Deserialize)]
struct Asker {
    user: User,
    nick: Option<String>,
    permissions: Option<Permissions>,
    #[serde(default)]
    roles: Vec<RoleId>,
}

#[derive(Deserialize)]
struct Message {
    id: MessageId,
    flags: Option<MessageFlags>,
    #[serde(default)]
    components: Vec<Row>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Control {
    custom_id: String,
    component_type: Option<ComponentType>,
    values: Vec<String>,
    components: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    #[serde(default)]
    components: Vec<Component>,
}

#[derive(Deserialize)]
struct Component {
    r#type: ComponentType,
    value: Option<String>,
}

impl Interaction {
    pub fn read(json: &str) -> serde_json::Result<Self> {
        let sent: Sent = serde_json::from_str(json)?;
        let Control { custom_id, component_type, values, components } = sent.data;
        let asked = match sent.r#type {
            COMMAND => Asked::Command(serde_json::from_str(json)?),
            AUTOCOMPLETE => Asked::Suggestions(serde_json::from_str(json)?),
            COMPONENT => Asked::Control(custom_id, values),
            FORM => {
                let inputs = of_type(components, ComponentType::InputText);
                Asked::Control(custom_id, inputs.map(|input| input.value.unwrap_or_default()).collect())
            }
            other => return Err(Error::custom(format_args!("its type is {other}"))),
        };
        let (member, permissions, roles) = match (sent.member, sent.user) {
            (Some(Asker { user, nick, permissions, roles }), _) => {
                (Member { user, nick }, permissions, roles)
            }
            (None, Some(user)) => (Member { user, nick: None }, None, Vec::new()),
            (None, None) => return Err(Error::missing_field("user")),
        };
        let clicked = sent.message.map(|message| Clicked {
            message: message.id.get(),
            ephemeral: message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL)),
            holds_a_pick: match component_type {
                Some(used) => used != ComponentType::Button,
                // A form does not say which control opened it.
                None => of_type(message.components, ComponentType::StringSelect).next().is_some(),
            },
        });
        let threads = [ChannelType::PublicThread, ChannelType::PrivateThread, ChannelType::NewsThread];
        // Outside a server, its installation is given as that of server 0.
        let is_installed_here = sent.authorizing_integration_owners.get(&0).is_some_and(|guild| guild != "0");
        let origin = Origin {
            id: sent.id.get(),
            token: sent.token,
            guild: sent.guild_id.map(u64::from),
            channel: sent.channel_id.get(),
            is_thread: sent.channel.as_ref().is_some_and(|channel| threads.contains(&channel.r#type)),
            channel_name: sent.channel.and_then(|channel| channel.name).unwrap_or_default(),
            member,
            permissions: permissions.unwrap_or_default(),
            roles: roles.into_iter().map(u64::from).collect(),
            app_permissions: sent.app_permissions,
            has_the_bot: is_installed_here || sent.context == Some(InteractionContext::BotDm),
            upload_limit: sent.attachment_size_limit,
            clicked,
        };
        Ok(Self { origin, asked })
    }
}

fn of_type(rows: Vec<Row>, wanted: ComponentType) -> impl Iterator<Item = Component> {
    rows.into_iter().flat_map(|row| row.components).filter(move |component| component.r#type == wanted)
}
