//! The command line. Results go to stdout, and progress and messages to stderr.

mod class;
mod entrant;
mod eval;
mod files;
mod inspect;
mod llm;
mod log_folder;
mod merge;
mod pipe;
mod player;
mod process;
mod product_list;
mod program;
mod recording;
mod remote;
mod report;
mod review;
mod run;
mod serve;
mod spending;
mod table;
mod target;
mod threads;
mod variables;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::sim::InputError;

/// A retail management simulator, for people and for agents.
#[derive(Parser)]
#[command(name = "store-manager", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the tasks
    Tasks(inspect::TasksArgs),
    /// Print JSON Schemas of a task's actions and observations
    Schema(target::Target),
    /// Play through standard input and output, one line of JSON a step
    Pipe(pipe::Args),
    /// Let an agent play, and log each step
    Run(run::Args),
    /// Compare agents over many seeds
    Eval(eval::Args),
    /// Join the JSON of several evaluations into that of one
    Merge(merge::Args),
    /// Play a replay or a log again and report how it ended
    Replay(target::GameArgs),
    /// Judge each move of a game, and split its result into skill and luck
    Review(target::GameArgs),
    /// Print a game as CSV, with a row for each day and product
    Export(inspect::ExportArgs),
    /// Rank and mark a class's result links, or fill in a gradebook
    Class(class::Args),
    /// Check a scenario and print it with every default filled in
    Scenario(inspect::ScenarioArgs),
    /// Serve the simulators to OpenEnv clients, and the page to browsers
    Serve(serve::Args),
}

/// Exits with 2 on bad input, as clap does, and with 1 on any other failure.
pub fn main() -> ExitCode {
    // Without a handler, reaching the file size limit kills the process in the middle of a write.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let outcome = match Cli::parse().command {
        Command::Tasks(args) => inspect::tasks(&args),
        Command::Schema(target) => inspect::schema(&target),
        Command::Pipe(args) => pipe::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Replay(args) => inspect::replay(&args),
        Command::Review(args) => review::run(&args),
        Command::Export(args) => inspect::export(&args),
        Command::Class(args) => class::run(&args),
        Command::Scenario(args) => inspect::scenario(&args),
        Command::Serve(args) => serve::run(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let io_kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    // It is not a failure when a reader such as `head` closes the pipe early.
    if io_kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(if error.is::<InputError>() { 2 } else { 1 })
}
