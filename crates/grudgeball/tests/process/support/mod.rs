mod player;

pub(crate) use grudgeball_testkit::{Launch, PATIENCE, Server, eventually};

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
