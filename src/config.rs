//! Settings. Flags beat the environment, which beats the config file.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::{fs, io};

use reqwest::Url;
use serde::{Deserialize, Deserializer};

pub const DEFAULT_FILE: &str = "config/cutdeck.toml";
const DEFAULT_DECKS: &str = "decks";
const TUNNEL: &str = "CUTDECK_TUNNEL";
/// Ten a second, for a whole minute.
const DEFAULT_FLOOD_LIMIT: u32 = 600;

/// Every setting, as a flag, a variable and a key of the config file.
#[derive(Clone, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The bot's token. There is no flag for it, since other users of a machine can read flags.
    #[arg(skip = std::env::var("DISCORD_TOKEN").ok())]
    token: Option<String>,
    /// A file that holds the bot's token
    #[arg(long, global = true, env = "DISCORD_TOKEN_FILE", value_name = "FILE", hide_env_values = true)]
    token_file: Option<String>,
    /// The deck folder [default: ./decks if it exists, else the starter decks]
    #[arg(long, global = true, env = "CUTDECK_DECKS", value_name = "FOLDER")]
    decks: Option<String>,
    /// A SQLite file or a postgres:// URL [default: cutdeck.db in your data directory; `try` keeps nothing without one]
    #[arg(long, global = true, env = "CUTDECK_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// Replaces Discord's address, such as http://127.0.0.1:8080
    #[arg(long, global = true, env = "CUTDECK_API_URL", value_name = "URL")]
    api_url: Option<String>,
    /// The log filter [default: info]
    #[arg(long, global = true, env = "RUST_LOG", value_name = "FILTER")]
    log: Option<String>,
    /// text, or json for one object a line [default: text]
    #[arg(long, global = true, env = "CUTDECK_LOG_FORMAT", value_name = "FORMAT")]
    log_format: Option<String>,
    /// This process's shards [default: as many as Discord recommends]
    #[arg(long, global = true, env = "CUTDECK_SHARDS", value_name = "FIRST-LAST/TOTAL")]
    shards: Option<String>,
    /// Serves /healthz and /metrics there, such as 127.0.0.1:9090 [default: off]
    #[arg(long, global = true, env = "CUTDECK_LISTEN", value_name = "ADDRESS")]
    #[serde(deserialize_with = "as_text")]
    listen: Option<String>,
    /// Serves the live table there, such as 8080 for that port of 127.0.0.1 [default: off; alone, a free port]
    #[arg(long, global = true, env = "CUTDECK_WEB", value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0")]
    #[serde(deserialize_with = "as_text")]
    web: Option<String>,
    /// The live table's address in players' browsers, such as https://cards.example.org
    #[arg(long, global = true, env = "CUTDECK_WEB_URL", value_name = "URL")]
    web_url: Option<String>,
    /// Serves the live table at a public address, through an installed cloudflared: on or off [default: off; alone, on]
    #[arg(
        long,
        global = true,
        env = "CUTDECK_TUNNEL",
        value_name = "SWITCH",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "on"
    )]
    #[serde(deserialize_with = "as_text")]
    tunnel: Option<String>,
    /// Turns on the Activity. Like the token, it has no flag.
    #[arg(skip = std::env::var("DISCORD_CLIENT_SECRET").ok())]
    client_secret: Option<String>,
    /// The config file, if it holds a secret and other users of the machine can read it.
    #[arg(skip)]
    #[serde(skip)]
    exposed_file: Option<PathBuf>,
    /// A file that holds the application's client secret, which turns on the Activity
    #[arg(
        long,
        global = true,
        env = "DISCORD_CLIENT_SECRET_FILE",
        value_name = "FILE",
        hide_env_values = true
    )]
    client_secret_file: Option<String>,
    /// Interactions a minute for one user, or off [default: 600]
    #[arg(long, global = true, env = "CUTDECK_FLOOD_LIMIT", value_name = "NUMBER")]
    #[serde(deserialize_with = "as_text")]
    flood_limit: Option<String>,
    /// Whether servers may upload game files: on or off [default: on]
    #[arg(long, global = true, env = "CUTDECK_GAME_UPLOADS", value_name = "SWITCH")]
    #[serde(deserialize_with = "as_text")]
    game_uploads: Option<String>,
}

#[derive(Clone, Copy)]
pub enum LogFormat {
    Text,
    Json,
}

/// The shards from `first` to `last`, inclusive, out of `total`.
#[derive(Clone, Copy, Debug)]
pub struct Shards {
    pub first: u32,
    pub last: u32,
    pub total: u32,
}

impl Shards {
    pub fn all(total: u32) -> Self {
        Self { first: 0, last: total.saturating_sub(1), total: total.max(1) }
    }

    pub fn count(self) -> u32 {
        self.last - self.first + 1
    }

    fn parse(text: &str) -> Option<Self> {
        let (range, total) = text.split_once('/')?;
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let [first, last, total] = [first, last, total].map(|number| number.trim().parse().ok());
        Some(Self { first: first?, last: last?, total: total? })
            .filter(|it| it.first <= it.last && it.last < it.total)
    }
}

/// A setting that cannot be used. Each is one sentence for whoever hosts the bot.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("The config file {0} cannot be read ({1}); check the path and its permissions.")]
    Unreadable(PathBuf, io::Error),
    #[error("{path}:{line}: {cause}; correct or remove that line.")]
    Invalid { path: PathBuf, line: usize, cause: String },
    #[error("CUTDECK_API_URL must start with http:// or https://; unset it to use Discord.")]
    ApiUrl,
    #[error(
        "This account has no data directory; set CUTDECK_DATABASE to a file for Cutdeck to keep its records in."
    )]
    NoDataDirectory,
    // The setting is not quoted, in case it is the token itself.
    #[error("The token file gives no token ({0}); check DISCORD_TOKEN_FILE and the file's permissions.")]
    TokenFile(String),
    #[error(
        "The client secret's file gives no secret ({0}); check DISCORD_CLIENT_SECRET_FILE and the file's permissions."
    )]
    SecretFile(String),
    #[error("CUTDECK_WEB_URL cannot be {0:?}; write the whole address, such as https://cards.example.org.")]
    WebUrl(String),
    #[error(
        "CUTDECK_SHARDS cannot be {0:?}; write FIRST-LAST/TOTAL, counting from 0, such as 0-3/8 or 4-7/8."
    )]
    Shards(String),
    #[error("CUTDECK_FLOOD_LIMIT cannot be {0:?}; write a number of interactions a minute above 0, or off.")]
    FloodLimit(String),
    #[error("{0} cannot be {1:?}; write on or off.")]
    Switch(&'static str, String),
    #[error("--tunnel brings an address of its own, so leave out either that or CUTDECK_WEB_URL.")]
    TwoAddresses,
    #[error("CUTDECK_LOG_FORMAT cannot be {0:?}; write text or json.")]
    LogFormat(String),
}

impl Settings {
    /// Fills in whatever no flag or variable gave from the config file.
    pub fn with_file(self, file: Option<&Path>) -> Result<Self, ConfigError> {
        let path = file.unwrap_or(Path::new(DEFAULT_FILE));
        let written = match fs::read(path) {
            Ok(bytes) => parse(&bytes, path)?,
            Err(error) if file.is_none() && error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(ConfigError::Unreadable(path.to_owned(), error)),
        };
        let holds_a_secret = written.token.is_some() || written.client_secret.is_some();
        let exposed_file = (holds_a_secret && is_world_readable(path)).then(|| path.to_owned());
        let (token, token_file) =
            secret_and_file((self.token, self.token_file), (written.token, written.token_file));
        let (client_secret, client_secret_file) = secret_and_file(
            (self.client_secret, self.client_secret_file),
            (written.client_secret, written.client_secret_file),
        );
        // Each gives the live table its address, so either one that is given beats the other that is written.
        let (tunnel, web_url) = (first(self.tunnel, None), first(self.web_url, None));
        let (tunnel, web_url) = match switch(TUNNEL, tunnel.as_deref())? {
            Some(true) => (tunnel, web_url),
            _ if web_url.is_some() => (tunnel, web_url),
            _ => (first(tunnel, written.tunnel), first(None, written.web_url)),
        };
        Ok(Self {
            token,
            token_file,
            client_secret,
            client_secret_file,
            exposed_file,
            web: first(self.web, written.web),
            web_url,
            tunnel,
            decks: first(self.decks, written.decks),
            database: first(self.database, written.database),
            api_url: first(self.api_url, written.api_url),
            log: first(self.log, written.log),
            log_format: first(self.log_format, written.log_format),
            shards: first(self.shards, written.shards),
            listen: first(self.listen, written.listen),
            flood_limit: first(self.flood_limit, written.flood_limit),
            game_uploads: first(self.game_uploads, written.game_uploads),
        })
    }

    pub fn exposed_file(&self) -> Option<&Path> {
        self.exposed_file.as_deref()
    }

    /// The token that was set, or else the one that was saved at the first start.
    pub fn token(&self) -> Result<Option<String>, ConfigError> {
        if let Some(file) = &self.token_file {
            return read_secret(file).map(Some).map_err(ConfigError::TokenFile);
        }
        let token = self.token.clone().or_else(|| fs::read_to_string(saved_token_path()?).ok());
        Ok(token.as_deref().and_then(clean_token))
    }

    pub fn client_secret(&self) -> Result<Option<String>, ConfigError> {
        match &self.client_secret_file {
            Some(file) => read_secret(file).map(Some).map_err(ConfigError::SecretFile),
            None => Ok(self.client_secret.as_deref().and_then(clean_token)),
        }
    }

    /// None stands for the starter decks.
    pub fn decks(&self) -> Option<&Path> {
        self.decks
            .as_deref()
            .map(Path::new)
            .or(Some(Path::new(DEFAULT_DECKS)).filter(|folder| folder.is_dir()))
    }

    pub fn named_database(&self) -> Option<&str> {
        self.database.as_deref()
    }

    pub fn database(&self) -> Result<String, ConfigError> {
        let default = || Some(data_directory()?.join("cutdeck.db").to_string_lossy().into_owned());
        self.database.clone().or_else(default).ok_or(ConfigError::NoDataDirectory)
    }

    pub fn api_url(&self) -> Result<Option<String>, ConfigError> {
        match self.api_url.as_deref() {
            Some(url) if !url.starts_with("http://") && !url.starts_with("https://") => {
                Err(ConfigError::ApiUrl)
            }
            url => Ok(url.map(|url| url.trim_end_matches('/').to_owned())),
        }
    }

    pub fn log(&self) -> Option<&str> {
        self.log.as_deref()
    }

    pub fn log_format(&self) -> Result<LogFormat, ConfigError> {
        match self.log_format.as_deref().map(|format| format.trim().to_lowercase()).as_deref() {
            None | Some("text") => Ok(LogFormat::Text),
            Some("json") => Ok(LogFormat::Json),
            Some(other) => Err(ConfigError::LogFormat(other.to_owned())),
        }
    }

    pub fn shards(&self) -> Result<Option<Shards>, ConfigError> {
        let parse = |text: &str| Shards::parse(text).ok_or_else(|| ConfigError::Shards(text.to_owned()));
        self.shards.as_deref().map(parse).transpose()
    }

    pub fn listen(&self) -> Option<String> {
        address(self.listen.as_deref()?)
    }

    /// A tunnel needs no port of the host's choosing.
    pub fn web(&self) -> Result<Option<String>, ConfigError> {
        let for_a_tunnel = self.has_tunnel()?.then_some("0");
        Ok(self.web.as_deref().into_iter().chain(for_a_tunnel).find_map(address))
    }

    pub fn has_tunnel(&self) -> Result<bool, ConfigError> {
        match switch(TUNNEL, self.tunnel.as_deref())? {
            Some(true) if self.web_url.is_some() => Err(ConfigError::TwoAddresses),
            is_on => Ok(is_on.unwrap_or(false)),
        }
    }

    /// It ends in a slash, so that the page's own addresses are beneath it.
    pub fn web_url(&self) -> Result<Option<Url>, ConfigError> {
        let is_plain =
            |url: &Url| matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none();
        let parse = |text: &str| {
            let url = Url::parse(&format!("{}/", text.trim().trim_end_matches('/')));
            url.ok().filter(is_plain).ok_or_else(|| ConfigError::WebUrl(text.to_owned()))
        };
        self.web_url.as_deref().map(parse).transpose()
    }

    pub fn allows_game_uploads(&self) -> Result<bool, ConfigError> {
        Ok(switch("CUTDECK_GAME_UPLOADS", self.game_uploads.as_deref())?.unwrap_or(true))
    }

    pub fn flood_limit(&self) -> Result<Option<NonZeroU32>, ConfigError> {
        match self.flood_limit.as_deref().map(str::trim) {
            None => Ok(NonZeroU32::new(DEFAULT_FLOOD_LIMIT)),
            Some(text) if text.eq_ignore_ascii_case("off") => Ok(None),
            Some(text) => text.parse().map(Some).map_err(|_| ConfigError::FloodLimit(text.to_owned())),
        }
    }
}

/// None where it is not set.
fn switch(name: &'static str, setting: Option<&str>) -> Result<Option<bool>, ConfigError> {
    match setting.unwrap_or_default().trim().to_lowercase().as_str() {
        "" => Ok(None),
        "on" | "true" | "1" => Ok(Some(true)),
        "off" | "false" | "0" => Ok(Some(false)),
        other => Err(ConfigError::Switch(name, other.to_owned())),
    }
}

/// A bare port is on loopback.
fn address(setting: &str) -> Option<String> {
    let address = Some(setting.trim()).filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("off"))?;
    Some(address.parse::<u16>().map_or_else(|_| address.to_owned(), |port| format!("127.0.0.1:{port}")))
}

type SecretAndFile = (Option<String>, Option<String>);

/// A secret and its file are one setting, so either one that is given beats both that are written.
fn secret_and_file(given: SecretAndFile, written: SecretAndFile) -> SecretAndFile {
    match (first(given.0, None), first(given.1, None)) {
        (None, None) => (first(written.0, None), first(written.1, None)),
        given => given,
    }
}

fn read_secret(file: &str) -> Result<String, String> {
    let bytes = fs::read(file).map_err(|error| error.to_string())?;
    clean_token(&encoding_rs::UTF_8.decode(&bytes).0).ok_or_else(|| "it is empty".into())
}

/// A token without the quotes, spaces or `Bot ` that get pasted along with it.
pub fn clean_token(pasted: &str) -> Option<String> {
    let token = pasted.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}'));
    Some(token.strip_prefix("Bot ").unwrap_or(token).to_owned()).filter(|token| !token.is_empty())
}

pub fn saved_token_path() -> Option<PathBuf> {
    Some(data_directory()?.join("token"))
}

fn data_directory() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("cutdeck"))
}

/// A blank setting counts as none, as container files often leave variables empty.
fn first(given: Option<String>, written: Option<String>) -> Option<String> {
    given.into_iter().chain(written).find(|value| !value.trim().is_empty())
}

#[cfg(unix)]
fn is_world_readable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o004 != 0)
}

#[cfg(not(unix))]
fn is_world_readable(_: &Path) -> bool {
    false
}

/// The config file may hold a number, `true` or `false` where a flag has text.
fn as_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Some(match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    }))
}

fn parse(bytes: &[u8], path: &Path) -> Result<Settings, ConfigError> {
    // Decoding by the byte order mark reads what Windows editors save.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|byte| *byte == b'\n').count();
        // Only the message: the excerpt that comes with it might quote the token.
        let cause = error.message().replace("unknown field", "unknown setting").replace('\n', ", ");
        ConfigError::Invalid { path: path.to_owned(), line, cause }
    })
}
