//! `cutdeck doctor`: checks a host's set-up, says what to do about each fault, and changes nothing.

mod address;

use std::io::{self, Write};
use std::process::ExitCode;

use super::{Fatal, logging};
use crate::config::Settings;
use crate::discord::Checkup;
use crate::finding::Finding;
use crate::import::{Folder, Severity};
use crate::store::{self, Condition, Location};
use crate::text::counted;

const NO_TOKEN: &str = "There is no bot token. Start cutdeck without a command, and it says how to get one.";
/// `cutdeck check` lists them all.
const MOST_DECK_ERRORS: usize = 5;
/// Anything shorter is a slip, and hiding it would garble the report.
const SHORTEST_SECRET: usize = 8;

pub fn run(settings: &Settings) -> Result<ExitCode, Fatal> {
    let mut report = Report::default();
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(examine(settings, &mut report));
    report.line(&match report.faults {
        0 => "\nNo faults were found.".to_owned(),
        faults => format!("\nFound {}.", counted(faults, "fault")),
    });
    Ok(if report.faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints each part as it is known, since a network that does not answer takes a while.
#[derive(Default)]
struct Report {
    faults: usize,
    secrets: Vec<String>,
}

impl Report {
    fn part(&mut self, title: &str, findings: impl IntoIterator<Item = Finding>) {
        self.line(title);
        for finding in findings {
            self.faults += usize::from(matches!(finding, Finding::Fault(_)));
            let (mark, words) = match finding {
                Finding::Sound(words) => ("ok", words),
                Finding::Note(words) => ("note", words),
                Finding::Fault(words) => ("FAULT", words),
            };
            self.line(&format!("  {mark:5}  {}", words.replace('\n', "\n       ")));
        }
    }

    /// Hosts paste this into chats, and a secret may have been put into the wrong setting.
    fn line(&self, line: &str) {
        let line = self.secrets.iter().fold(line.to_owned(), |line, secret| line.replace(secret, "[hidden]"));
        // The exit status still tells if nobody is reading.
        _ = writeln!(io::stdout(), "{line}");
    }
}

/// A setting's value, or else its fault among the findings.
fn read<T>(setting: Result<T, impl ToString>, findings: &mut Vec<Finding>) -> Option<T> {
    setting.map_err(|error| findings.push(Finding::fault(error))).ok()
}

async fn examine(settings: &Settings, report: &mut Report) {
    let mut findings = Vec::new();
    let token =
        read(settings.token(), &mut findings).and_then(|token| read(token.ok_or(NO_TOKEN), &mut findings));
    let secret = read(settings.client_secret(), &mut findings);
    let secrets = token.iter().chain(secret.iter().flatten());
    report.secrets.extend(secrets.filter(|secret| secret.len() >= SHORTEST_SECRET).cloned());
    let api_url = read(settings.api_url(), &mut findings);
    let shards = read(settings.shards(), &mut findings).flatten();
    let (web, web_url) = (read(settings.web(), &mut findings), read(settings.web_url(), &mut findings));
    read(settings.allows_game_uploads(), &mut findings);
    read(settings.flood_limit(), &mut findings);
    read(settings.log_format(), &mut findings);
    read(logging::parse_filter(settings.log().unwrap_or("info")), &mut findings);
    findings.extend(settings.exposed_file().map(|file| {
        let file = file.display();
        Finding::fault(format!(
            "{file} holds a secret, and every user of this machine can read it. Run: chmod 600 {file}"
        ))
    }));
    if findings.is_empty() {
        findings.push(Finding::sound("All can be read."));
    }
    if let Some(Some(url)) = &api_url {
        findings.push(Finding::note(format!("CUTDECK_API_URL puts {url} in Discord's place.")));
    }
    report.part("Settings", findings);

    let mut findings = Vec::new();
    let checkup = match (&token, &api_url) {
        (Some(token), Some(api_url)) => read(Checkup::begin(token, api_url.as_deref()).await, &mut findings),
        _ => None,
    };
    match &checkup {
        Some(checkup) => findings = checkup.bot(shards).await,
        None => findings.push(Finding::note("The application and its Activity were not checked.")),
    }
    report.part("Discord", findings);
    report.part("Database", [database(settings).await.unwrap_or_else(Finding::fault)]);
    report.part("Decks", decks(settings));
    if settings.has_tunnel().unwrap_or(false) {
        report.part("Live table", [address::of_a_tunnel().await]);
    } else if let (Some(web), Some(url), Some(token)) = (&web, web_url, &token) {
        report.part("Live table", address::examine(web.as_deref(), url, token).await);
    }
    if let (Some(checkup), Some(secret)) = (checkup, secret) {
        report.part("Activity", checkup.activity(secret.as_deref(), web.flatten().is_some()).await);
    }
}

async fn database(settings: &Settings) -> Result<Finding, Fatal> {
    let location = Location::parse(&settings.database()?)?;
    Ok(match store::inspect(&location).await? {
        Condition::New => {
            Finding::note(format!("{location} holds no records yet. The bot sets it up when it starts."))
        }
        Condition::Older => Finding::note(format!(
            "{location} is from an earlier Cutdeck. Make a backup, since the bot upgrades it when it starts."
        )),
        Condition::Current => Finding::sound(format!("{location} can be used.")),
    })
}

fn decks(settings: &Settings) -> Vec<Finding> {
    let folder = match Folder::open(settings.decks()) {
        Ok(folder) => folder,
        Err(problem) => return vec![Finding::fault(problem)],
    };
    let source = settings.decks().map_or("the starter decks".into(), |folder| folder.to_string_lossy());
    let decks = counted(folder.library().decks().count(), "deck");
    let errors = folder.problems().iter().filter(|problem| problem.is_error());
    let mut findings = vec![Finding::sound(format!("{decks} to play with, from {source}."))];
    findings.extend(errors.take(MOST_DECK_ERRORS).map(Finding::fault));
    let problems = folder.problems().iter().filter(|problem| problem.severity >= Severity::Warning).count();
    if problems >= findings.len() {
        let more = counted(problems + 1 - findings.len(), "more problem");
        findings.push(Finding::note(format!("Run cutdeck check on {source} to see {more}.")));
    }
    findings
}
