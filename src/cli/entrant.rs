//! What `--agent` can name.

use std::fmt;
use std::str::FromStr;

use super::llm;
use crate::agent::{Agent, Bot, read_agents};
use crate::sim::InputError;

const MODEL: &str = "llm:";
const PROGRAM: &str = "cmd:";

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    Bot(Bot),
    /// Without a name, it is the model that the environment names.
    Model(Option<String>),
    /// A command for the shell.
    Program(String),
}

impl Entrant {
    /// Reads each `--agent`, which may be a list such as `llm:a,wait`.
    pub fn list(arguments: &[String]) -> Result<Vec<Self>, InputError> {
        read_agents(arguments.iter().flat_map(|argument| split(argument)))
    }
}

/// In a command, a comma ends it only if the name of an agent follows.
fn split(list: &str) -> Vec<String> {
    let mut names: Vec<String> = vec![];
    for piece in list.split(',') {
        match names.last_mut().filter(|last| last.trim_start().starts_with(PROGRAM)) {
            Some(command) if piece.parse::<Entrant>().is_err() => *command += &format!(",{piece}"),
            _ => names.push(piece.into()),
        }
    }
    names
}

impl FromStr for Entrant {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let after = |prefix: &str, what: &str| {
            let rest = name.trim().strip_prefix(prefix)?.trim();
            let missing = || InputError::new(format!("{prefix} needs {what} after the colon"));
            Some(Some(rest.to_owned()).filter(|rest| !rest.is_empty()).ok_or_else(missing))
        };
        if let Some(model) = after(MODEL, "the name of a model") {
            return Ok(Self::Model(Some(model?)));
        }
        if let Some(command) = after(PROGRAM, "a command") {
            return Ok(Self::Program(command?));
        }
        match name.parse() {
            Ok(Agent::Bot(bot)) => Ok(Self::Bot(bot)),
            Ok(Agent::Llm) => Ok(Self::Model(None)),
            Err(error) => Err(InputError::new(format!("{error}, llm:MODEL, cmd:COMMAND"))),
        }
    }
}

/// The name in results and logs.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(bot) => f.write_str(bot.name()),
            Self::Model(None) => f.write_str(Agent::Llm.name()),
            Self::Model(Some(model)) => write!(f, "{MODEL}{model}"),
            Self::Program(command) => write!(f, "{PROGRAM}{}", without_secrets(command)),
        }
    }
}

/// Hides the keys that are set, and any long value that is named like one, as in `MY_KEY=…` or
/// `--token …`.
fn without_secrets(command: &str) -> String {
    let words: Vec<&str> =
        command.split([' ', '=', '"', '\'', ';']).filter(|it| !it.is_empty()).collect();
    let names_secret = |name: &str| {
        ["key", "token", "secret", "password"].iter().any(|end| name.to_lowercase().ends_with(end))
    };
    let secrets = words.windows(2).filter(|pair| names_secret(pair[0]) && pair[1].len() >= 12);
    secrets.fold(llm::without_keys(command), |text, pair| text.replace(pair[1], "[key]"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_keeps_its_commas_until_an_agent_follows() {
        let arguments =
            ["llm:org/model:8b, cmd:./bot --sizes 1,2,wait,cmd:other".into(), "llm".into()];
        let names = Entrant::list(&arguments).unwrap().into_iter().map(|it| it.to_string());
        assert_eq!(
            Vec::from_iter(names),
            ["llm:org/model:8b", "cmd:./bot --sizes 1,2", "wait", "cmd:other", "llm"]
        );
    }

    #[test]
    fn a_commands_name_has_no_secret() {
        let command =
            "MY_KEY='sk-0123456789' ./bot --token hf_0123456789 --tokenizer org/some-model";
        assert_eq!(
            without_secrets(command),
            "MY_KEY='[key]' ./bot --token [key] --tokenizer org/some-model"
        );
    }
}
