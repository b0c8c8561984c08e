//! Settings. Flags beat the environment, which beats the config file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;

const DEFAULT_FILE: &str = "config/cutdeck.toml";
const DEFAULT_DECKS: &str = "decks";

/// Every setting, as a flag, a variable and a key of the config file.
#[derive(Clone, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The bot's token. There is no flag for it, since other users of a machine can read flags.
    #[arg(skip = std::env::var("DISCORD_TOKEN").ok())]
    token: Option<String>,
    /// The deck folder [default: ./decks if it exists, else the starter decks]
    #[arg(long, global = true, env = "CUTDECK_DECKS", value_name = "FOLDER")]
    decks: Option<String>,
    /// The SQLite file [default: cutdeck.db in your data directory]
    #[arg(long, global = true, env = "CUTDECK_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// Replaces Discord's address, such as http://127.0.0.1:8080
    #[arg(long, global = true, env = "CUTDECK_API_URL", value_name = "URL")]
    api_url: Option<String>,
    /// The log filter [default: info]
    #[arg(long, global = true, env = "RUST_LOG", value_name = "FILTER")]
    log: Option<String>,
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
        Ok(Self {
            token: first(self.token, written.token),
            decks: first(self.decks, written.decks),
            database: first(self.database, written.database),
            api_url: first(self.api_url, written.api_url),
            log: first(self.log, written.log),
        })
    }

    /// The token that was set, or else the one that was saved at the first start.
    pub fn token(&self) -> Option<String> {
        let token = self.token.clone().or_else(|| fs::read_to_string(saved_token_path()?).ok())?;
        clean_token(&token)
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
