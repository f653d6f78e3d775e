//! What the server writes to standard error.

use std::io::{self, IsTerminal};

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::flags::switch;

#[derive(clap::Args)]
pub(crate) struct LogFlags {
    /// What to log; `info,grudgeball=debug` adds a line for each request
    #[arg(long, env = "GRUDGEBALL_LOG", value_name = "FILTER", default_value = "info")]
    #[arg(value_parser = filter)]
    log: Targets,

    /// Log one JSON object a line
    #[arg(long, env = "GRUDGEBALL_LOG_JSON", value_parser = switch)]
    log_json: bool,
}

fn filter(text: &str) -> Result<Targets, &'static str> {
    text.parse().map_err(|_| "write a level, or a list such as warn,grudgeball=debug")
}

impl LogFlags {
    pub(crate) fn install(&self) {
        let lines =
            tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
        let lines = if self.log_json {
            lines.json().flatten_event(true).boxed()
        } else {
            lines.with_ansi(io::stderr().is_terminal()).boxed()
        };
        tracing_subscriber::registry().with(lines).with(self.log.clone()).init();
    }
}
