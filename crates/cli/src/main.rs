//! The `kinarow` program: judge, solve, review, convert and play k-in-a-row games.

mod convert;
mod input;
mod judge;
mod play;
mod points;
mod review;
mod seconds;
mod solve;
mod style;
mod terminal;
mod tiers;
mod totals;

use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, Write};
use std::process::ExitCode;

/// Judge, solve, review, convert and play k-in-a-row games: tic-tac-toe, gomoku, renju, caro, Connect Four,
/// Connect6 and any other size and run length.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  kinarow judge --rules tictactoe --moves \"a1 a2 b2 a3 c3\""
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each command's help is the doc comment of its arguments.
#[derive(Subcommand)]
enum Command {
    Judge(judge::Args),
    Solve(solve::Args),
    Review(review::Args),
    Convert(convert::Args),
    Play(play::Args),
    Tiers(tiers::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(kinarow completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    // Past `ulimit -f`, a write should fail like any other, and not end a game in progress.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    run().unwrap_or_else(report)
}

fn run() -> anyhow::Result<ExitCode> {
    match Cli::try_parse()?.command {
        Command::Judge(args) => judge::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Review(args) => review::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Play(args) => play::run(args),
        Command::Tiers(args) => tiers::run(args),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "kinarow", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// Ends quietly on a closed pipe, with status 2 on a [`clap::Error`], and with 1 on anything else.
fn report(error: anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // The message may quote an argument, and in colour it would do so unescaped.
        let is_plain = |arg: &str| terminal::word(arg) == arg;
        if !usage.use_stderr() || std::env::args_os().all(|arg| is_plain(&arg.to_string_lossy())) {
            usage.exit();
        }
        terminal::tell(&usage.to_string());
        return ExitCode::from(2);
    }
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    terminal::tell(&format!("error: {error:#}\n"));
    ExitCode::FAILURE
}
