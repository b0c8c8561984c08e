//! What happens when the bot is started without a token.

use std::fs::{self, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::config;

const STEPS: &str = "\
Cutdeck needs a Discord bot token. Getting one takes five minutes:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Installation page, tick User Install as well as Guild Install. In Guild Install's
     default settings, add the scope bot and the permissions View Channels, Send Messages,
     Send Messages in Threads, Embed Links and Attach Files.
  3. On its Bot page, choose Reset Token and copy the token.
  4. Give the token to Cutdeck, in the variable DISCORD_TOKEN or when it asks.
  5. Open the invite link that Cutdeck prints, and pick your server.

For a table with drag and drop in your friends' browsers too, add --tunnel to the command.
To play right now in this terminal, without Discord: cutdeck try
";

/// Prints the set-up steps and, at a terminal, asks for the token.
pub fn ask_for_token() -> Option<String> {
    eprintln!("{STEPS}");
    if !io::stdin().is_terminal() {
        return None;
    }
    let pasted =
        rpassword::prompt_password("Paste the token (it stays hidden), or press Enter to quit: ").ok()?;
    config::clean_token(&pasted)
}

pub fn save_token(token: &str) {
    let Some(path) = config::saved_token_path() else { return };
    match write_privately(&path, token) {
        Ok(()) => tracing::info!("saved the token in {}; delete that file to be asked again", path.display()),
        Err(error) => tracing::warn!("the token could not be saved in {}: {error}", path.display()),
    }
}

fn write_privately(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = OpenOptions::new();
    // On Windows, the user's data directory is private already.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)?.write_all(text.as_bytes())
}
