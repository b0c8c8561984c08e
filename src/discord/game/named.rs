//! The `game` option, whose choices are whatever games there are.

use std::borrow::Cow;

use poise::{ChoiceParameter, CommandParameterChoice};

use crate::games::{self, About};

pub struct Named(pub &'static About);

impl ChoiceParameter for Named {
    fn list() -> Cow<'static, [CommandParameterChoice]> {
        let choice = |about: &&About| CommandParameterChoice {
            name: about.name.clone().into(),
            localizations: Cow::default(),
            __non_exhaustive: (),
        };
        games::all().iter().map(choice).collect()
    }

    fn from_index(index: usize) -> Option<Self> {
        games::all().get(index).copied().map(Self)
    }

    fn from_name(name: &str) -> Option<Self> {
        games::find(name).map(Self)
    }

    fn name(&self) -> &'static str {
        &self.0.name
    }

    fn localized_name(&self, _locale: &str) -> Option<&'static str> {
        None
    }
}
