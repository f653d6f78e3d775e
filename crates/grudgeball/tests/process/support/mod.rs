mod answers;
mod player;

use std::process::{Command, Output};

pub(crate) use grudgeball_testkit::{Launch, PATIENCE, Server, eventually};

pub(crate) use self::answers::assert_answers;
pub(crate) use self::player::{Answer, Player, spend_marbles};

pub(crate) fn launch() -> Launch {
    Launch::new(env!("CARGO_BIN_EXE_grudgeball"))
}

pub(crate) fn launch_demo() -> Launch {
    launch().flags(&["--demo"])
}

pub(crate) trait Visit {
    fn visitor(&self) -> Player;

    fn player(&self) -> Player {
        self.visitor().signed_up()
    }
}

impl Visit for Server {
    fn visitor(&self) -> Player {
        Player::visiting(self)
    }
}

/// Runs the binary to its end. Gives its output, or what it said on failing.
pub(crate) fn command(args: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_grudgeball")).args(args).env_clear().output();
    let Output { status, stdout, stderr } = output.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if status.success() { Ok(text(stdout)) } else { Err(text(stderr)) }
}
